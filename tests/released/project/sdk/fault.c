#include <isovp/elements.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_COPROCESSOR_FAULT = 3 };

void isovp_fault(uint32_t code) {
    static const char* const descriptions[] = ISOVP_ERROR_DESCRIPTIONS;
    printf("coprocessor error %u: %s\n", (unsigned)code,
           code < sizeof descriptions / sizeof *descriptions ? descriptions[code] : "unknown");
    exit(EXIT_COPROCESSOR_FAULT);
}
