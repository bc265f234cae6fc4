// The libFuzzer entry. FUZZ_TARGET names the target.
#include "tests/fuzz/targets.h"
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const FuzzTarget *target = FUZZ_TARGETS;
    while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    if (!target->name)
        g_error("set FUZZ_TARGET to a name in targets.c");
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    target->run(input, target->path);
    return 0;
}
