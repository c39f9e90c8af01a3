// The macros with which an op reports errors and returns early. Include common.h to get them.
#ifndef TFTRIM_ENSURE_H_
#define TFTRIM_ENSURE_H_

#define TFTRIM_ENSURE(condition, report) \
  do {                                   \
    if (!(condition)) {                  \
      report;                            \
      return kTfLiteError;               \
    }                                    \
  } while (0)

#ifdef TF_LITE_STRIP_ERROR_STRINGS
#define TF_LITE_KERNEL_LOG(context, ...) ((void)(context))
#else
#define TF_LITE_KERNEL_LOG(context, ...) (context)->ReportError((context), __VA_ARGS__)
#endif
#define TF_LITE_MAYBE_KERNEL_LOG(context, ...) \
  ((context) ? TF_LITE_KERNEL_LOG(context, __VA_ARGS__) : (void)0)

#define TF_LITE_ENSURE_STATUS(status)                     \
  do {                                                    \
    const TfLiteStatus tftrim_status = (status);          \
    if (tftrim_status != kTfLiteOk) return tftrim_status; \
  } while (0)
#define TF_LITE_ENSURE_OK(context, status) TF_LITE_ENSURE_STATUS(status)

#define TF_LITE_ENSURE_MSG(context, condition, ...) \
  TFTRIM_ENSURE(condition, TF_LITE_KERNEL_LOG(context, __VA_ARGS__))
#define TF_LITE_ENSURE(context, condition) \
  TF_LITE_ENSURE_MSG(context, condition, "%s:%d %s was not true.", __FILE__, __LINE__, #condition)
#define TF_LITE_ENSURE_EQ(context, a, b)                                                           \
  TF_LITE_ENSURE_MSG(context, (a) == (b), "%s:%d %s != %s (%d != %d)", __FILE__, __LINE__, #a, #b, \
                     (int)(a), (int)(b))
#define TF_LITE_ENSURE_TYPES_EQ(context, a, b)                                                     \
  TF_LITE_ENSURE_MSG(context, (a) == (b), "%s:%d %s != %s (%s != %s)", __FILE__, __LINE__, #a, #b, \
                     TfLiteTypeGetName(a), TfLiteTypeGetName(b))
#define TF_LITE_ENSURE_NEAR(context, a, b, epsilon)                                              \
  TF_LITE_ENSURE_MSG(context, ((a) > (b) ? (a) - (b) : (b) - (a)) <= (epsilon),                  \
                     "%s:%d %s not near %s (%f != %f)", __FILE__, __LINE__, #a, #b, (double)(a), \
                     (double)(b))

#endif  // TFTRIM_ENSURE_H_
