/* A right game whose fleets are rings, linked both ways, each with a dummy head. The links come
 * first in the node, squares are numbers from 0 to 99, and the grids are ruled and in colour. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { SIDE = 10, CELLS = SIDE * SIDE, NAME_ROOM = 20 };

struct vessel {
  struct vessel *prev, *next;
  int size, x, y, hit_x, hit_y, step_x, step_y, holes;
  char kind[NAME_ROOM];
};

struct navy {
  struct vessel *anchor;
  unsigned char shelled[CELLS];
  int fired;
};

static const struct { const char *name; int x, y; } compass[] = {
  {"E", 1, 0}, {"SE", 1, 1}, {"S", 0, 1}, {"SW", -1, 1},
  {"W", -1, 0}, {"NW", -1, -1}, {"N", 0, -1}, {"NE", 1, -1},
};

#define EACH(v, navy) for (struct vessel *v = (navy)->anchor->next; v != (navy)->anchor; v = v->next)

static void navy_open(struct navy *navy) {
  memset(navy, 0, sizeof *navy);
  navy->anchor = calloc(1, sizeof(struct vessel));
  navy->anchor->next = navy->anchor->prev = navy->anchor;
}

static void navy_clear(struct navy *navy) {
  struct vessel *v = navy->anchor->next;
  while (v != navy->anchor) {
    struct vessel *following = v->next;
    free(v);
    v = following;
  }
  navy->anchor->next = navy->anchor->prev = navy->anchor;
}

static void navy_close(struct navy *navy) {
  navy_clear(navy);
  free(navy->anchor);
  navy->anchor = NULL;
}

static int cell_of(const struct vessel *v, int part) {
  int x = v->x + part * v->step_x, y = v->y + part * v->step_y;
  return x < 0 || x >= SIDE || y < 0 || y >= SIDE ? -1 : y * SIDE + x;
}

static struct vessel *occupant(const struct navy *navy, int cell) {
  EACH(v, navy) {
    for (int part = 0; part < v->size; part++)
      if (cell_of(v, part) == cell) return v;
  }
  return NULL;
}

static int launch(struct navy *navy, const struct vessel *plan) {
  for (int part = 0; part < plan->size; part++) {
    int cell = cell_of(plan, part);
    if (cell < 0 || occupant(navy, cell)) return 0;
  }
  struct vessel *v = malloc(sizeof *v);
  *v = *plan;
  v->holes = 0;
  v->next = navy->anchor;
  v->prev = navy->anchor->prev;
  v->prev->next = v;
  navy->anchor->prev = v;
  return 1;
}

static int prompt(const char *text, char *reply, int room) {
  fputs(text, stdout);
  if (!fgets(reply, room, stdin)) return 0;
  reply[strcspn(reply, "\r\n")] = 0;
  return 1;
}

static void steer(struct vessel *v, const char *name) {
  for (int i = 0; i < 8; i++)
    if (!strcmp(name, compass[i].name)) v->step_x = compass[i].x, v->step_y = compass[i].y;
}

static int type_in(struct navy *navy) {
  struct vessel plan = {0};
  char reply[64];
  if (!prompt("kind? ", reply, sizeof reply)) return 0;
  snprintf(plan.kind, NAME_ROOM, "%.19s", reply);
  if (!prompt("size? ", reply, sizeof reply)) return 0;
  plan.size = atoi(reply);
  do {
    if (!prompt("x? ", reply, sizeof reply)) return 0;
    plan.x = reply[0] - 'A';
    if (!prompt("y? ", reply, sizeof reply)) return 0;
    plan.y = atoi(reply) - 1;
    if (plan.size > 1 && !prompt("heading? ", reply, sizeof reply)) return 0;
    steer(&plan, reply);
  } while (!launch(navy, &plan));
  return 1;
}

/* A file that is missing or wrong ends the program, with a message. */
static int load(struct navy *navy, const char *path) {
  FILE *in = fopen(path, "r");
  char line[128];
  int ok = in != NULL;
  while (ok && fgets(line, sizeof line, in)) {
    struct vessel plan = {0};
    char column, heading[4] = "E";
    ok = sscanf(line, " %19[^,],%d, %c,%d, %3s", plan.kind, &plan.size, &column, &plan.y, heading) >= 4;
    if (!ok) break;
    plan.x = column - 'A';
    plan.y--;
    steer(&plan, heading);
    ok = launch(navy, &plan);
  }
  if (in) fclose(in);
  if (!ok) fprintf(stderr, "Error: cannot use %s\n", path);
  return ok;
}

static void deploy(struct navy *enemy, const struct navy *mine) {
  EACH(v, mine) {
    struct vessel plan = *v;
    do {
      plan.x = (int)(random() % SIDE);
      plan.y = (int)(random() % SIDE);
      steer(&plan, compass[random() % 8].name);
    } while (!launch(enemy, &plan));
  }
}

static void roll_call(const char *title, const struct navy *navy) {
  puts(title);
  EACH(v, navy) {
    printf("  %s (%d):", v->kind, v->size);
    for (int part = 0; part < v->size; part++)
      printf(" %c%d", 'A' + cell_of(v, part) % SIDE, cell_of(v, part) / SIDE + 1);
    putchar('\n');
  }
}

static void chart(const struct navy *navy, int reveal) {
  puts("     A   B   C   D   E   F   G   H   I   J");
  for (int y = 0; y < SIDE; y++) {
    printf("   +---+---+---+---+---+---+---+---+---+---+\n%2d |", y + 1);
    for (int x = 0; x < SIDE; x++) {
      int cell = y * SIDE + x, taken = occupant(navy, cell) != NULL;
      if (navy->shelled[cell]) fputs(taken ? " \033[31m*\033[0m |" : " \033[34m*\033[0m |", stdout);
      else fputs(taken && reveal ? " # |" : "   |", stdout);
    }
    putchar('\n');
  }
  puts("   +---+---+---+---+---+---+---+---+---+---+");
}

/* Returns whether the target still has a ship afloat. */
static int shell(const char *who, struct navy *from, struct navy *target, int cell) {
  struct vessel *v = occupant(target, cell);
  from->fired++;
  target->shelled[cell] = 1;
  printf("%s at %c%d: ", who, 'A' + cell % SIDE, cell / SIDE + 1);
  if (v) v->hit_x = cell % SIDE, v->hit_y = cell / SIDE, v->holes++;
  if (!v) puts("miss");
  else if (v->holes < v->size) puts("hit");
  else printf("sank %s\n", v->kind);
  EACH(other, target) {
    if (other->holes < other->size) return 1;
  }
  return 0;
}

/* Returns -1 at the end of the input. */
static int aim(const struct navy *mine, const struct navy *enemy) {
  char reply[64];
  while (prompt("fire? ", reply, sizeof reply)) {
    if (!strcmp(reply, "fleet")) roll_call("Your fleet:", mine);
    int x = reply[0] - 'A', y = reply[0] ? atoi(reply + 1) - 1 : -1;
    if (x >= 0 && x < SIDE && y >= 0 && y < SIDE && !enemy->shelled[y * SIDE + x]) return y * SIDE + x;
  }
  return -1;
}

static void battle(struct navy *mine, struct navy *enemy) {
  int deck[CELLS];
  for (int i = 0; i < CELLS; i++) {
    int j = (int)(random() % (i + 1));
    deck[i] = i;
    deck[i] = deck[j];
    deck[j] = i;
  }
  for (;;) {
    chart(enemy, 0);
    chart(mine, 1);
    int cell = aim(mine, enemy);
    if (cell < 0) return;
    if (!shell("You fire", mine, enemy, cell)) {
      printf("You win in %d shots.\n", mine->fired);
      break;
    }
    if (!shell("Computer fires", enemy, mine, deck[enemy->fired])) {
      printf("Computer wins in %d shots.\n", enemy->fired);
      break;
    }
  }
  roll_call("Computer's fleet:", enemy);
}

int main(void) {
  struct navy mine, enemy;
  struct timeval now;
  char reply[256];
  gettimeofday(&now, NULL);
  srandom((unsigned)now.tv_usec ^ (unsigned)getpid());
  navy_open(&mine);
  navy_open(&enemy);
  int ready = prompt("ships, or a file? ", reply, sizeof reply);
  int count = ready ? atoi(reply) : 0;
  if (ready && count <= 0) ready = load(&mine, reply);
  while (ready && count-- > 0) ready = type_in(&mine);
  if (ready) {
    deploy(&enemy, &mine);
    battle(&mine, &enemy);
  }
  navy_close(&mine);
  navy_close(&enemy);
  return !ready;
}
