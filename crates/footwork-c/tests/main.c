#include "stage.h"

#include <stdio.h>

int main(void) {
    test_levels();
    test_routes();
    test_agents();
    test_tracers();
    test_misuse();
    printf("%d failures\n", failures);
    return failures > 0;
}
