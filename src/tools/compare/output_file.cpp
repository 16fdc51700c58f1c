#include "tools/compare/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace glung::compare {

OutputFile::OutputFile(const std::filesystem::path& path) : path_(path) {
  // A device or a pipe, such as /dev/stdout, is written in place.
  if (is_regular_file(path)) path_ = canonical(path);
  if (!exists(path_) || is_regular_file(path_)) {
    draft_ = fmt::format("{}.{}.part", path_.string(), getpid());
  }
  stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
  if (!stream_) fail();
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  remove(draft_, ignored);
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail();
  if (!draft_.empty()) rename(draft_, path_);
}

void OutputFile::fail() const {
  throw std::runtime_error(
      fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

}  // namespace glung::compare
