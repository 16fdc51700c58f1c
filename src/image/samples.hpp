// Converts between stored words and the samples that the filters add up. Each function takes
// `count` vectors of words, and a vector of samples for each field of each.
#pragma once

#include <cstddef>
#include <cstdint>

#include "image/fields.hpp"

namespace glung::image {

// Samples from 0 to 65535: a colour as a fraction of that range, or an index modulo 65536.
void decode_16_bit(const WordType& type, bool is_index, const std::uint32_t* words,
                   std::size_t count, float* samples);
void encode_16_bit(const WordType& type, bool is_index, const std::int32_t* samples,
                   std::size_t count, std::uint32_t* words);

// Samples that are the stored numbers themselves, or fractions of 1 for packed types.
void decode_natural(const WordType& type, const std::uint32_t* words, std::size_t count,
                    float* samples);
void encode_natural(const WordType& type, const float* samples, std::size_t count,
                    std::uint32_t* words);

// Reverses the bytes of each 16-bit or 32-bit element, in whole vectors that cover `bytes`.
void swap_bytes(const Type& type, void* elements, std::size_t bytes);

}  // namespace glung::image
