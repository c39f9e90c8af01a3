// The C library functions that portable runtime code may call. Each is on the import allow-list.
#pragma once

#include <stddef.h>

extern "C" {

void* memcpy(void* to, const void* from, size_t bytes);
void* memmove(void* to, const void* from, size_t bytes);
void* memset(void* to, int value, size_t bytes);
int memcmp(const void* a, const void* b, size_t bytes);
int strcmp(const char* a, const char* b);
size_t strlen(const char* text);

// Results differ in the last bit between platforms: quantized kernels must not use these.
float atan2f(float y, float x);
float cosf(float x);
float erfcf(float x);
float erff(float x);
float expf(float x);
float expm1f(float x);
float logf(float x);
float powf(float x, float y);
float sinf(float x);
float tanhf(float x);
double cos(double x);
double exp(double x);
double log(double x);
double pow(double x, double y);
double sin(double x);

// Exact, so the same everywhere.
float ceilf(float x);
float floorf(float x);
float fmodf(float x, float y);
float rintf(float x);
float roundf(float x);
float sqrtf(float x);
float truncf(float x);
double ceil(double x);
double floor(double x);
double round(double x);
double sqrt(double x);

}  // extern "C"
