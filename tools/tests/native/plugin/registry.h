#pragma once

#ifdef _WIN32
#define PLUGIN_EXPORT __declspec(dllexport)
#else
#define PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

void plugin_register(int value);

// The sum of the values registered so far.
PLUGIN_EXPORT int plugin_total(void);

#ifdef __cplusplus
}
#endif
