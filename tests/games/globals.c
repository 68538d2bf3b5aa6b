// A right game in a first-year style: global heads, scanf, boards counted from 0, and new ships in front.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Ship
{
	char mark;
	char name[20];
	int len;
	int x, y;
	int dx, dy;
	int xhit, yhit;
	int damage;
	struct Ship *pt;
} Ship;

Ship *playerHead = NULL;
Ship *cpuHead = NULL;
char playerBoard[10][10];
char cpuBoard[10][10];
int playerShots = 0;
int cpuShots = 0;

void initBoard(char board[10][10])
{
	int i, j;
	for (i = 0; i < 10; i++)
		for (j = 0; j < 10; j++)
			board[i][j] = '-';
}

void freeShips(Ship *p)
{
	Ship *tmp;
	while (p != NULL)
	{
		tmp = p->pt;
		free(p);
		p = tmp;
	}
}

void quit(void)
{
	freeShips(playerHead);
	freeShips(cpuHead);
	exit(0);
}

int canPlace(char board[10][10], int len, int x, int y, int dx, int dy)
{
	int i;
	for (i = 0; i < len; i++)
	{
		int cx = x + i * dx;
		int cy = y + i * dy;
		if (cx < 0 || cx > 9 || cy < 0 || cy > 9)
			return 0;
		if (board[cy][cx] != '-')
			return 0;
	}
	return 1;
}

Ship *addShip(Ship *head, char board[10][10], char name[], int len, int x, int y, int dx, int dy)
{
	int i;
	Ship *s = (Ship *)malloc(sizeof(Ship));
	strcpy(s->name, name);
	s->mark = 'S';
	s->len = len;
	s->x = x;
	s->y = y;
	s->dx = dx;
	s->dy = dy;
	s->xhit = -1;
	s->yhit = -1;
	s->damage = 0;
	s->pt = head;
	for (i = 0; i < len; i++)
		board[y + i * dy][x + i * dx] = s->mark;
	return s;
}

void direction(char dir[], int *dx, int *dy)
{
	*dx = 0;
	*dy = 0;
	if (strchr(dir, 'N')) *dy = -1;
	if (strchr(dir, 'S')) *dy = 1;
	if (strchr(dir, 'E')) *dx = 1;
	if (strchr(dir, 'W')) *dx = -1;
}

void enterShip(int number)
{
	char name[20], dir[3], col;
	int len, row, dx, dy;
	printf("Name of ship %d: ", number);
	if (scanf(" %19[^\n]", name) != 1) quit();
	printf("Length: ");
	if (scanf("%d", &len) != 1) quit();
	while (1)
	{
		printf("Column: ");
		if (scanf(" %c", &col) != 1) quit();
		printf("Row: ");
		if (scanf("%d", &row) != 1) quit();
		strcpy(dir, "E");
		if (len > 1)
		{
			printf("Direction: ");
			if (scanf("%2s", dir) != 1) quit();
		}
		direction(dir, &dx, &dy);
		if (canPlace(playerBoard, len, col - 'A', row - 1, dx, dy))
			break;
		printf("That does not fit!\n");
	}
	playerHead = addShip(playerHead, playerBoard, name, len, col - 'A', row - 1, dx, dy);
}

int loadFile(char filename[])
{
	char line[100], name[20], dir[3], col;
	int len, row, dx, dy;
	FILE *fp = fopen(filename, "r");
	if (fp == NULL)
	{
		printf("Cannot open %s\n", filename);
		return 0;
	}
	while (fgets(line, 100, fp) != NULL)
	{
		strcpy(dir, "E");
		if (sscanf(line, "%19[^,], %d, %c, %d, %2s", name, &len, &col, &row, dir) < 4)
			continue;
		direction(dir, &dx, &dy);
		if (canPlace(playerBoard, len, col - 'A', row - 1, dx, dy))
			playerHead = addShip(playerHead, playerBoard, name, len, col - 'A', row - 1, dx, dy);
		else
			printf("Skipping %s, it does not fit\n", name);
	}
	fclose(fp);
	return playerHead != NULL;
}

void placeComputer(void)
{
	Ship *p;
	int x, y, dx, dy;
	for (p = playerHead; p != NULL; p = p->pt)
	{
		do
		{
			x = rand() % 10;
			y = rand() % 10;
			dx = rand() % 3 - 1;
			dy = rand() % 3 - 1;
		} while ((dx == 0 && dy == 0) || !canPlace(cpuBoard, p->len, x, y, dx, dy));
		cpuHead = addShip(cpuHead, cpuBoard, p->name, p->len, x, y, dx, dy);
	}
}

void listShips(Ship *p)
{
	int i;
	while (p != NULL)
	{
		printf("%s (%d):", p->name, p->len);
		for (i = 0; i < p->len; i++)
			printf(" %c%d", 'A' + p->x + i * p->dx, p->y + i * p->dy + 1);
		printf("\n");
		p = p->pt;
	}
}

void showBoard(char title[], char board[10][10], int hide)
{
	int i, j;
	printf("\n%s\n\tA\tB\tC\tD\tE\tF\tG\tH\tI\tJ\n", title);
	for (i = 0; i < 10; i++)
	{
		printf("%d", i + 1);
		for (j = 0; j < 10; j++)
			printf("\t%c", hide && board[i][j] == 'S' ? '-' : board[i][j]);
		printf("\n");
	}
}

Ship *findShip(Ship *p, int x, int y)
{
	int i;
	for (; p != NULL; p = p->pt)
		for (i = 0; i < p->len; i++)
			if (p->x + i * p->dx == x && p->y + i * p->dy == y)
				return p;
	return NULL;
}

void attack(Ship *head, char board[10][10], int x, int y)
{
	Ship *s = findShip(head, x, y);
	printf(" at %c%d: ", 'A' + x, y + 1);
	if (s == NULL)
	{
		board[y][x] = 'o';
		printf("MISS\n");
		return;
	}
	board[y][x] = 'X';
	s->xhit = x;
	s->yhit = y;
	s->damage++;
	if (s->damage == s->len)
		printf("SANK %s\n", s->name);
	else
		printf("HIT\n");
}

int shipsLeft(Ship *p)
{
	int count = 0;
	for (; p != NULL; p = p->pt)
		if (p->damage < p->len)
			count++;
	return count;
}

int alreadyShot(char board[10][10], int x, int y)
{
	return board[y][x] == 'X' || board[y][x] == 'o';
}

void playerTurn(void)
{
	char word[20];
	int x, y;
	while (1)
	{
		printf("Target: ");
		if (scanf("%19s", word) != 1) quit();
		x = word[0] - 'A';
		y = atoi(word + 1) - 1;
		if (strcmp(word, "fleet") == 0)
		{
			printf("Your fleet:\n");
			listShips(playerHead);
		}
		else if (x < 0 || x > 9 || y < 0 || y > 9 || alreadyShot(cpuBoard, x, y))
			printf("Try another square.\n");
		else
			break;
	}
	playerShots++;
	printf("You fire");
	attack(cpuHead, cpuBoard, x, y);
}

void cpuTurn(void)
{
	int x, y;
	do
	{
		x = rand() % 10;
		y = rand() % 10;
	} while (alreadyShot(playerBoard, x, y));
	cpuShots++;
	printf("Computer fires");
	attack(playerHead, playerBoard, x, y);
}

int main(void)
{
	char answer[100];
	int i, n;
	srand(time(NULL));
	initBoard(playerBoard);
	initBoard(cpuBoard);
	do
	{
		printf("Number of ships or file name: ");
		if (scanf("%99s", answer) != 1) quit();
		n = atoi(answer);
	} while (n <= 0 && !loadFile(answer));
	for (i = 0; i < n; i++)
		enterShip(i + 1);
	placeComputer();
	while (1)
	{
		showBoard("MAJOR GRID", playerBoard, 0);
		showBoard("MINOR GRID", cpuBoard, 1);
		playerTurn();
		if (shipsLeft(cpuHead) == 0)
		{
			printf("You win in %d shots.\n", playerShots);
			break;
		}
		cpuTurn();
		if (shipsLeft(playerHead) == 0)
		{
			printf("Computer wins in %d shots.\n", cpuShots);
			break;
		}
	}
	printf("Computer's fleet:\n");
	listShips(cpuHead);
	freeShips(playerHead);
	freeShips(cpuHead);
	return 0;
}
