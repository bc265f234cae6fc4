// The spellings of devices.
#include "core/report/device.h"
#include "tests/support/reports.h"

static void a_current_device_keeps_its_name(void) {
    static const char *const NAMES[] = {"Dragonwing IQ-8275 EVK",
                                        "Dragonwing IQ-X5121",
                                        "Dragonwing IQ-X7181",
                                        "Dragonwing Q-7790",
                                        "Dragonwing Q-8750",
                                        "SA8255P ADP",
                                        "SA8650P ADP",
                                        "Snapdragon XR2 Gen 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *sentence = g_strdup_printf("Timed on the %s today", NAMES[i]);
        g_assert_cmpstr(device_find(NAMES[i]), ==, NAMES[i]);
        g_assert_cmpstr(device_in_text(sentence), ==, NAMES[i]);
        g_assert_nonnull(device_chipset(NAMES[i]));
    }
}

static void a_chipset_means_its_board_which_a_proxy_stands_in_for(void) {
    static const char *const ROWS[][3] = {{"QCS8275", "Arduino VENTUNO Q", "QCS8275 (Proxy)"},
                                          {"QCS8450", "Snapdragon XR2 Gen 2", "XR2 Gen 2 (Proxy)"},
                                          {"SA8255P", "SA8255P ADP", "SA8255 (Proxy)"},
                                          {"SA8650P", "SA8650P ADP", "SA8650 (Proxy)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_assert_cmpstr(device_find(ROWS[i][0]), ==, ROWS[i][1]);
        g_assert_cmpstr(device_find(ROWS[i][2]), ==, ROWS[i][2]);
        g_assert_cmpstr(device_hardware(ROWS[i][2]), ==, ROWS[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(a_current_device_keeps_its_name);
    ADD_TEST(a_chipset_means_its_board_which_a_proxy_stands_in_for);
    return g_test_run();
}
