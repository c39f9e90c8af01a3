// How the library's functions are named and exported.
#ifndef TFTRIM_EXPORT_H_
#define TFTRIM_EXPORT_H_

// Every exported name passes through this macro, so that a build can prefix them all.
#ifndef TFTRIM_NAME
#define TFTRIM_NAME(name) name
#endif

// On Windows the DLL's exports come from a list, so one set of objects serves both libraries.
#if defined(_WIN32) || defined(TFL_STATIC_LIBRARY_BUILD)
#define TFL_CAPI_EXPORT
#else
#define TFL_CAPI_EXPORT __attribute__((visibility("default")))
#endif

#endif  // TFTRIM_EXPORT_H_
