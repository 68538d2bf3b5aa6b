#include "fleet.h"

#include <stdlib.h>
#include <string.h>

static void *xmalloc(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        abort();
    return memory;
}

fleet_t *fleet_create(void)
{
    fleet_t *fleet = xmalloc(sizeof(fleet_t));
    memset(fleet, 0, sizeof(fleet_t));
    return fleet;
}

static void free_from(boat_t *boat)
{
    if (!boat)
        return;
    free_from(boat->next);
    free(boat->type);
    free(boat);
}

void fleet_empty(fleet_t *fleet)
{
    free_from(fleet->first);
    fleet->first = fleet->last = NULL;
    fleet->afloat = 0;
}

void fleet_destroy(fleet_t *fleet)
{
    fleet_empty(fleet);
    free(fleet);
}

bool in_bounds(point_t at)
{
    return at.col >= 1 && at.col <= COLS && at.row >= 1 && at.row <= ROWS;
}

point_t boat_part(const boat_t *boat, int part)
{
    return (point_t){boat->bow.col + part * boat->delta.col, boat->bow.row + part * boat->delta.row};
}

boat_t *fleet_find(const fleet_t *fleet, point_t at)
{
    for (boat_t *boat = fleet->first; boat; boat = boat->next) {
        for (int part = 0; part < boat->size; part++) {
            point_t here = boat_part(boat, part);
            if (here.col == at.col && here.row == at.row)
                return boat;
        }
    }
    return NULL;
}

bool fleet_add(fleet_t *fleet, const char *type, int size, point_t bow, point_t delta)
{
    boat_t probe = {.bow = bow, .delta = delta, .size = size};
    for (int part = 0; part < size; part++) {
        point_t here = boat_part(&probe, part);
        if (!in_bounds(here) || fleet_find(fleet, here))
            return false;
    }
    boat_t *boat = xmalloc(sizeof(boat_t));
    boat->type = strdup(type);
    boat->bow = bow;
    boat->delta = delta;
    boat->last_hit = (point_t){0, 0};
    boat->size = size;
    boat->health = size;
    boat->next = NULL;
    if (fleet->last)
        fleet->last->next = boat;
    else
        fleet->first = boat;
    fleet->last = boat;
    fleet->afloat++;
    return true;
}

boat_t *fleet_strike(fleet_t *fleet, point_t at)
{
    boat_t *boat = fleet_find(fleet, at);
    fleet->struck[at.row][at.col] = true;
    if (boat) {
        boat->last_hit = at;
        if (--boat->health == 0)
            fleet->afloat--;
    }
    return boat;
}
