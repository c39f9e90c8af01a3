// Functions for building quantized tables. Unlike the C library's, they give the same bits on every
// platform. They are slow, and good to 12 digits or more: rounded to a float, all but exact.
#pragma once

namespace tftrim {

double PortableExp(double x);
double PortableExpm1(double x);
double PortableLog(double x);
double PortableTanh(double x);
double PortableErfc(double x);

}  // namespace tftrim
