// Applies the rules of codecs.hpp to strips. Each function takes `count` vectors of words, and a
// vector of samples for each field of each.
#pragma once

#include <cstddef>
#include <cstdint>

#include "image/fields.hpp"

namespace glung::image {

void decode_16_bit(const WordType& type, bool is_index, const std::uint32_t* words,
                   std::size_t count, float* samples);
void encode_16_bit(const WordType& type, bool is_index, const std::int32_t* samples,
                   std::size_t count, std::uint32_t* words);

void decode_natural(const WordType& type, const std::uint32_t* words, std::size_t count,
                    float* samples);
void encode_natural(const WordType& type, const float* samples, std::size_t count,
                    std::uint32_t* words);

// Reverses the bytes of each 16-bit or 32-bit element, in whole vectors that cover `bytes`.
void swap_bytes(const Type& type, void* elements, std::size_t bytes);

}  // namespace glung::image
