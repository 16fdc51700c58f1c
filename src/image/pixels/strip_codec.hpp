// Applies the rules of codecs.hpp to strips. Each function takes `count` vectors of words, and a
// vector of samples for each field of each.
#pragma once

#include <cstddef>
#include <cstdint>

#include "image/pixels/codecs.hpp"

namespace glung::image {

void decode_words(SampleRange range, const Pixel& pixel, const std::uint32_t* words,
                  std::size_t count, float* samples);

// The first takes 16-bit samples, and the second natural ones.
void encode_words(const Pixel& pixel, const std::int32_t* samples, std::size_t count,
                  std::uint32_t* words);
void encode_words(const Pixel& pixel, const float* samples, std::size_t count,
                  std::uint32_t* words);

// Reverses the bytes of each 16-bit or 32-bit element, in whole vectors that cover `bytes`.
void swap_bytes(const Type& type, void* elements, std::size_t bytes);

}  // namespace glung::image
