#include <stdio.h>

#include "fleet.h"

void show_fleet(const char *heading, const fleet_t *fleet)
{
    printf("%s\n", heading);
    for (const boat_t *boat = fleet->first; boat; boat = boat->next) {
        printf("%-20s (%d):", boat->type, boat->size);
        for (int part = 0; part < boat->size; part++) {
            point_t here = boat_part(boat, part);
            printf(" %c%d", '@' + here.col, here.row);
        }
        printf("\n");
    }
}

static void show_row(const fleet_t *fleet, int row, bool is_own)
{
    printf("%02d ", row);
    for (int col = 1; col <= COLS; col++) {
        const boat_t *boat = fleet_find(fleet, (point_t){col, row});
        if (fleet->struck[row][col])
            printf("%s", boat ? "✖" : "○");
        else
            printf("%s", boat && is_own ? "■" : "≈");
    }
}

void show_grids(const fleet_t *own, const fleet_t *foe)
{
    printf("\n   ABCDEFGHIJ  ||     ABCDEFGHIJ\n");
    for (int row = 1; row <= ROWS; row++) {
        show_row(foe, row, false);
        printf("  ||  ");
        show_row(own, row, true);
        printf("\n");
    }
}
