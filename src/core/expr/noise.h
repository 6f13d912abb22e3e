/* noise.h: chance that is the same on every machine and in every version. Users' scenes and golden numbers are built on
 * these values, so they must never change. */
#ifndef LM_CORE_EXPR_NOISE_H
#define LM_CORE_EXPR_NOISE_H

#include <stddef.h>
#include <stdint.h>

/* Start from 0 and add each part of a seed in turn. */
uint64_t lm_seed_add_number(uint64_t seed, double number);
uint64_t lm_seed_add_text(uint64_t seed, const char *text);
/* Evenly spread from 0 up to, but not including, 1. */
double lm_seed_fraction(uint64_t seed);

/* Smooth value noise from −1 to 1, in one to three dimensions, with one random value at each whole coordinate. */
double lm_noise(const double *point, size_t dimensions);

#endif
