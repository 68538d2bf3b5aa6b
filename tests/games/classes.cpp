// A right game in C++: classes, std::string, new and delete, and std::random_device.
#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using namespace std;

using Cell = pair<int, int>;

struct EndOfInput {};

string label(Cell cell) { return string(1, char('A' + cell.first)) + to_string(cell.second + 1); }

bool inside(Cell cell) {
    return cell.first >= 0 && cell.first < 10 && cell.second >= 0 && cell.second < 10;
}

class Ship {
public:
    Ship(const string &type, const vector<Cell> &cells) : type(type), cells(cells) {}

    bool occupies(Cell cell) const { return find(cells.begin(), cells.end(), cell) != cells.end(); }
    bool sunk() const { return hits == cells.size(); }

    string type;
    vector<Cell> cells;
    Cell lastHit{-1, -1};
    size_t hits = 0;
    Ship *next = nullptr;
};

class Fleet {
public:
    Fleet() = default;
    Fleet(const Fleet &) = delete;
    Fleet &operator=(const Fleet &) = delete;
    ~Fleet() { clear(); }

    void clear() {
        while (head) {
            Ship *old = head;
            head = head->next;
            delete old;
        }
    }

    Ship *at(Cell cell) const {
        Ship *ship = head;
        while (ship && !ship->occupies(cell)) ship = ship->next;
        return ship;
    }

    bool add(const string &type, int size, Cell bow, const string &way) {
        auto has = [&](char letter) { return way.find(letter) != string::npos ? 1 : 0; };
        vector<Cell> cells;
        for (int i = 0; i < size; ++i) {
            Cell cell{bow.first + i * (has('E') - has('W')), bow.second + i * (has('S') - has('N'))};
            if (!inside(cell) || at(cell)) return false;
            cells.push_back(cell);
        }
        Ship **place = &head;
        while (*place) place = &(*place)->next;
        *place = new Ship(type, cells);
        return true;
    }

    string receive(Cell cell) {
        shots.insert(cell);
        Ship *ship = at(cell);
        if (!ship) return "MISS";
        ship->lastHit = cell;
        ++ship->hits;
        return ship->sunk() ? "SANK " + ship->type : "HIT";
    }

    bool defeated() const {
        for (Ship *ship = head; ship; ship = ship->next)
            if (!ship->sunk()) return false;
        return true;
    }

    void list() const {
        for (Ship *ship = head; ship; ship = ship->next) {
            cout << ship->type << " (" << ship->cells.size() << "):";
            for (Cell cell : ship->cells) cout << ' ' << label(cell);
            cout << '\n';
        }
    }

    void draw(bool showShips) const {
        vector<string> rows(10, string(10, ' '));
        for (Ship *ship = head; ship && showShips; ship = ship->next)
            for (Cell cell : ship->cells) rows[cell.second][cell.first] = ship->type[0];
        for (Cell cell : shots) rows[cell.second][cell.first] = at(cell) ? '!' : '.';
        string text = "    A  B  C  D  E  F  G  H  I  J\n";
        for (int y = 0; y < 10; ++y) {
            text += (y < 9 ? " " : "") + to_string(y + 1) + " ";
            for (char mark : rows[y]) text += {'[', mark, ']'};
            text += '\n';
        }
        cout << text;
    }

    Ship *head = nullptr;
    set<Cell> shots;
};

string ask(const string &question) {
    cout << question << ": ";
    string answer;
    if (!getline(cin, answer)) throw EndOfInput{};
    return answer;
}

int number(const string &text) { return atoi(text.c_str()); }

bool load(Fleet &fleet, const string &path) {
    ifstream file(path);
    for (string line; getline(file, line);) {
        istringstream in(line);
        vector<string> fields;
        for (string field; getline(in >> ws, field, ',');) fields.push_back(field);
        if (fields.empty()) continue;
        fields.resize(5, "E");
        if (!fleet.add(fields[0], number(fields[1]), {fields[2][0] - 'A', number(fields[3]) - 1}, fields[4])) {
            fleet.clear();
            break;
        }
    }
    if (!fleet.head) cout << "No fleet could be read from " << quoted(path) << endl;
    return fleet.head != nullptr;
}

void setUp(Fleet &fleet) {
    string answer;
    do {
        answer = ask("How many ships (or a file)");
    } while (number(answer) < 1 && !load(fleet, answer));
    for (int left = number(answer); left > 0; --left) {
        string type = ask("Type");
        int size = number(ask("Size"));
        for (bool placed = false; !placed;) {
            int x = ask("Letter")[0] - 'A';
            int y = number(ask("Number")) - 1;
            placed = fleet.add(type, size, {x, y}, size > 1 ? ask("Way") : "E");
        }
    }
}

Cell target(const Fleet &player, const Fleet &computer) {
    for (;;) {
        string answer = ask("Shoot");
        if (answer == "fleet") {
            cout << "Your fleet:\n";
            player.list();
        } else if (answer.size() > 1) {
            Cell cell{answer[0] - 'A', number(answer.substr(1)) - 1};
            if (inside(cell) && !computer.shots.count(cell)) return cell;
        }
    }
}

void play() {
    mt19937 dice(random_device{}());
    const vector<string> ways{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    Fleet player, computer;
    setUp(player);
    for (Ship *ship = player.head; ship; ship = ship->next) {
        for (bool placed = false; !placed;) {
            Cell bow{int(dice() % 10), int(dice() % 10)};
            placed = computer.add(ship->type, int(ship->cells.size()), bow, ways[dice() % 8]);
        }
    }
    vector<Cell> plan;
    for (int i = 0; i < 100; ++i) plan.emplace_back(i % 10, i / 10);
    shuffle(plan.begin(), plan.end(), dice);
    while (!player.defeated()) {
        player.draw(true);
        computer.draw(false);
        Cell cell = target(player, computer);
        cout << "You fire at " << label(cell) << ": " << computer.receive(cell) << endl;
        if (computer.defeated()) break;
        cout << "Computer fires at " << label(plan.back()) << ": " << player.receive(plan.back()) << endl;
        plan.pop_back();
    }
    cout << (computer.defeated() ? "You win" : "Computer wins") << " in " << computer.shots.size() << " shots.\n";
    cout << "Computer's fleet:\n";
    computer.list();
}

int main() {
    ios::sync_with_stdio(false);
    try {
        play();
    } catch (const EndOfInput &) {
        cout << "\nGoodbye." << endl;
    }
}
