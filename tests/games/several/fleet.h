/* A right game in several files. A list has a header with a tail, and names come from strdup. */
#ifndef FLEET_H
#define FLEET_H

#include <stdbool.h>

#define ROWS 10
#define COLS 10

typedef struct {
    int col;
    int row;
} point_t;

typedef struct boat boat_t;
struct boat {
    char *type;
    point_t bow;
    point_t delta;
    boat_t *next;
    point_t last_hit;
    int size;
    int health;
};

typedef struct {
    boat_t *first;
    boat_t *last;
    int afloat;
    bool struck[ROWS + 1][COLS + 1];
} fleet_t;

fleet_t *fleet_create(void);
void fleet_empty(fleet_t *fleet);
void fleet_destroy(fleet_t *fleet);
bool fleet_add(fleet_t *fleet, const char *type, int size, point_t bow, point_t delta);
boat_t *fleet_find(const fleet_t *fleet, point_t at);
boat_t *fleet_strike(fleet_t *fleet, point_t at);
point_t boat_part(const boat_t *boat, int part);
bool in_bounds(point_t at);

void show_fleet(const char *heading, const fleet_t *fleet);
void show_grids(const fleet_t *own, const fleet_t *foe);

#endif
