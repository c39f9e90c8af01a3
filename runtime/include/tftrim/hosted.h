// Code written for TensorFlow Lite gets malloc and free through its headers, so it does here too.
#ifndef TFTRIM_HOSTED_H_
#define TFTRIM_HOSTED_H_

#if defined(__STDC_HOSTED__) && __STDC_HOSTED__
#include <stdlib.h>
#endif

#endif  // TFTRIM_HOSTED_H_
