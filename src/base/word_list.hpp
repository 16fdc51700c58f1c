#pragma once

#include <cstring>

namespace glung {

// Whether a word stands whole in a list of words with spaces between them. Null is an empty list.
inline bool has_word(const char* list, const char* word) {
  const std::size_t length = std::strlen(word);
  if (list == nullptr || length == 0 || std::strchr(word, ' ') != nullptr) return false;
  for (const char* at = list; (at = std::strstr(at, word)) != nullptr; at += length) {
    if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return true;
  }
  return false;
}

}  // namespace glung
