#pragma once

#include <filesystem>
#include <fstream>

namespace glung::compare {

// Takes the place of the file only once it is whole. Throws std::runtime_error with the cause.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();

  // Throws now what the constructor would throw after the work is done.
  static void check(const std::filesystem::path& path) { const OutputFile trial(path); }

  std::ostream& stream() { return stream_; }
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_, draft_;
  std::ofstream stream_;
};

}  // namespace glung::compare
