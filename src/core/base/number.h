/* number.h: small arithmetic on doubles. */
#ifndef LM_CORE_BASE_NUMBER_H
#define LM_CORE_BASE_NUMBER_H

#include <math.h>

static inline double lm_radians(double degrees)
{
    return degrees * (M_PI / 180);
}
static inline double lm_degrees(double radians)
{
    return radians * (180 / M_PI);
}
static inline double lm_clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}
static inline double lm_saturate(double value)
{
    return lm_clamp(value, 0, 1);
}
static inline double lm_fract(double value)
{
    return value - floor(value);
}
/* For qsort, smallest first. */
static inline int lm_compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

#endif
