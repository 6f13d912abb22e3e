#include "core/expr/noise.h"

#include <math.h>
#include <string.h>

/* One step of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
    bits += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

uint64_t lm_seed_add_number(uint64_t seed, double number)
{
    uint64_t bits = 0;
    if (number != 0) /* −0 is 0 */
        memcpy(&bits, &number, sizeof bits);
    return scramble(seed ^ bits);
}

uint64_t lm_seed_add_text(uint64_t seed, const char *text)
{
    for (; *text; text++)
        seed = scramble(seed ^ (unsigned char)*text);
    return scramble(seed);
}

double lm_seed_fraction(uint64_t seed)
{
    return (double)(seed >> 11) * 0x1p-53;
}

/* Blends the two sides of the cell along the first axis. Each side is noise of one dimension fewer. */
static double blend_cell(uint64_t seed, const double *point, size_t dimensions)
{
    if (dimensions == 0)
        return 2 * lm_seed_fraction(seed) - 1;
    const double corner = floor(point[0]), t = point[0] - corner;
    const double low = blend_cell(lm_seed_add_number(seed, corner), point + 1, dimensions - 1);
    const double high = blend_cell(lm_seed_add_number(seed, corner + 1), point + 1, dimensions - 1);
    return low + (high - low) * (t * t * t * (t * (t * 6 - 15) + 10));
}

double lm_noise(const double *point, size_t dimensions)
{
    return blend_cell(0, point, dimensions);
}
