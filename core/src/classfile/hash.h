/* hash.h: 64-bit hashes, built up piece by piece. They are the same on every machine, so ids are made of them. */
#ifndef MT_HASH_H
#define MT_HASH_H
#include <stdint.h>
#include <string.h>
#include <xxhash.h>

static inline uint64_t mt_hash_text(uint64_t hash, const char *text) {
    return text ? XXH3_64bits_withSeed(text, strlen(text) + 1, hash) : hash;
}

static inline uint64_t mt_hash_number(uint64_t hash, uint64_t number) {
    uint8_t bytes[8];
    for (int i = 0; i < 8; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, hash);
}
#endif
