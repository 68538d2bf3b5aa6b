/* A ring of marks that is linked both ways, round a dummy head that is a global variable. */
#include <stdio.h>
#include <stdlib.h>

typedef struct mark *Link;
struct mark {
    Link before;
    double value;
    Link next;
};

static struct mark marks = {&marks, 0, &marks};

int main(void) {
    double value;
    while (scanf("%lf", &value) == 1) {
        Link mark = malloc(sizeof(*mark));
        *mark = (struct mark){marks.before, value, &marks};
        marks.before->next = mark;
        marks.before = mark;
    }
    while (marks.next != &marks) {
        Link first = marks.next;
        marks.next = first->next;
        free(first);
    }
    return 0;
}
