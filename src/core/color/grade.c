#include "core/color/grade.h"

#include "core/base/vector.h"

const lm_grade_channel lm_grade_channels[LM_GRADE_CHANNELS] = {
    [LM_GRADE_HUE] = {"hue", 0, -180, 180},           [LM_GRADE_SATURATION] = {"saturation", 0, -1, 1},
    [LM_GRADE_BRIGHTNESS] = {"brightness", 0, -1, 1}, [LM_GRADE_CONTRAST] = {"contrast", 0, -1, 1},
    [LM_GRADE_GAMMA] = {"gamma", 1, 0.1, 3},
};

lm_grade lm_grade_neutral(void)
{
    lm_grade grade;
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++)
        grade.channels[i] = lm_grade_channels[i].neutral;
    return grade;
}

bool lm_grade_is_neutral(const lm_grade *grade)
{
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++)
        if (grade->channels[i] != lm_grade_channels[i].neutral)
            return false;
    return true;
}

/* Rodrigues's rotation about (1, 1, 1): 120 degrees turn red into green. */
static lm_rgb turn_hue(lm_rgb c, double degrees)
{
    const double keep = cos(lm_radians(degrees)), turn = sin(lm_radians(degrees)) / sqrt(3);
    const double grey = (c.r + c.g + c.b) / 3 * (1 - keep);
    return (lm_rgb){c.r * keep + (c.b - c.g) * turn + grey, c.g * keep + (c.r - c.b) * turn + grey,
                    c.b * keep + (c.g - c.r) * turn + grey};
}

static lm_rgb spread_from(lm_rgb c, double middle, double amount)
{
    return (lm_rgb){c.r + (c.r - middle) * amount, c.g + (c.g - middle) * amount, c.b + (c.b - middle) * amount};
}

/* All that comes before the clamp, which together is one affine map. */
static lm_rgb before_clamp(const lm_grade *grade, lm_rgb c)
{
    const double lift = grade->channels[LM_GRADE_BRIGHTNESS];
    c = turn_hue(c, grade->channels[LM_GRADE_HUE]);
    c = spread_from(c, lm_rgb_luma(c), grade->channels[LM_GRADE_SATURATION]);
    return spread_from((lm_rgb){c.r + lift, c.g + lift, c.b + lift}, 0.5, grade->channels[LM_GRADE_CONTRAST]);
}

lm_rgb lm_grade_color(const lm_grade *grade, lm_rgb encoded)
{
    const lm_rgb c = before_clamp(grade, encoded);
    const double power = 1 / grade->channels[LM_GRADE_GAMMA];
    return (lm_rgb){pow(lm_clamp(c.r, 0, 1), power), pow(lm_clamp(c.g, 0, 1), power), pow(lm_clamp(c.b, 0, 1), power)};
}

static void grade_channels_apart(const lm_grade *grade, uint8_t *pixels, size_t count)
{
    uint8_t graded[256];
    for (int i = 0; i < 256; i++)
        graded[i] = (uint8_t)lround(255 * lm_grade_color(grade, (lm_rgb){i / 255.0, i / 255.0, i / 255.0}).r);
    for (; count > 0; count--, pixels += 4) {
        const uint8_t r = graded[pixels[0]], g = graded[pixels[1]], b = graded[pixels[2]];
        pixels[0] = r;
        pixels[1] = g;
        pixels[2] = b;
    }
}

/* Fixed point, fine enough for a gamma of 3, which is so steep near black that 7.5e-9 already rounds to 1. */
enum { FRACTION_BITS = 48, CELL_BITS = 14, CELLS = 1 << CELL_BITS };
static const int64_t fixed_one = (int64_t)1 << FRACTION_BITS;

typedef struct {
    int64_t shares[3][256][4]; /* of each channel's value in each channel of the result; the fourth pads the row */
    int64_t next_from[256];    /* the least input of the gamma that rounds to more than this */
    uint8_t least[CELLS + 1];  /* the result at the start of each cell of that input */
} grade_tables;

static int64_t to_fixed(double value)
{
    return llround(value * (double)fixed_one);
}

static void fill_shares(const lm_grade *grade, grade_tables *tables)
{
    const lm_rgb black = before_clamp(grade, (lm_rgb){0, 0, 0});
    for (int from = 0; from < 3; from++) {
        const lm_rgb full = before_clamp(grade, (lm_rgb){from == 0, from == 1, from == 2});
        const double slopes[] = {full.r - black.r, full.g - black.g, full.b - black.b};
        for (int value = 0; value < 256; value++)
            for (int to = 0; to < 3; to++)
                tables->shares[from][value][to] = to_fixed(slopes[to] * value / 255 + (from == 0 ? black.r : 0));
    }
}

static void fill_gamma(double gamma, grade_tables *tables)
{
    for (int value = 0; value < 255; value++)
        tables->next_from[value] = to_fixed(pow((value + 0.5) / 255, gamma));
    tables->next_from[255] = INT64_MAX;
    int value = 0;
    for (int64_t cell = 0; cell <= CELLS; cell++) {
        while (cell << (FRACTION_BITS - CELL_BITS) >= tables->next_from[value])
            value++;
        tables->least[cell] = (uint8_t)value;
    }
}

static inline uint8_t through_gamma(const grade_tables *tables, int64_t input)
{
    input = input < 0 ? 0 : input;
    input = input > fixed_one ? fixed_one : input;
    unsigned value = tables->least[input >> (FRACTION_BITS - CELL_BITS)];
    while (input >= tables->next_from[value])
        value++;
    return (uint8_t)value;
}

static void grade_channels_mixed(const lm_grade *grade, uint8_t *pixels, size_t count)
{
    grade_tables tables;
    fill_shares(grade, &tables);
    fill_gamma(grade->channels[LM_GRADE_GAMMA], &tables);
    for (; count > 0; count--, pixels += 4) {
        const int64_t *r = tables.shares[0][pixels[0]], *g = tables.shares[1][pixels[1]];
        const int64_t *b = tables.shares[2][pixels[2]];
        pixels[0] = through_gamma(&tables, r[0] + g[0] + b[0]);
        pixels[1] = through_gamma(&tables, r[1] + g[1] + b[1]);
        pixels[2] = through_gamma(&tables, r[2] + g[2] + b[2]);
    }
}

void lm_grade_pixels(const lm_grade *grade, uint8_t *pixels, size_t count)
{
    if (grade->channels[LM_GRADE_HUE] != 0 || grade->channels[LM_GRADE_SATURATION] != 0)
        grade_channels_mixed(grade, pixels, count);
    else if (!lm_grade_is_neutral(grade))
        grade_channels_apart(grade, pixels, count);
}
