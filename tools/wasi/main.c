// The program with one command: its arguments are those that follow `farwold export`.
#include "cli/command.h"
#include "cli/inputs.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    options given = {.given = 0};
    const bool ok = command_parse(&EXPORT_COMMAND, argc - 1, argv + 1, &given) &&
                    with_world(&given, EXPORT_COMMAND.run_in_world);
    forget_inputs();
    options_release(&given);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
