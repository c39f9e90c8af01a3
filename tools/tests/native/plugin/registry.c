#include "registry.h"

static int total;

void plugin_register(int value) { total += value; }

int plugin_total(void) { return total; }
