#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

namespace glung::compare {

// Takes the place of the file only once it is whole, and leaves nothing behind if it never is.
// Throws std::runtime_error with the cause.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);

  std::ostream& stream() { return stream_; }
  // Throws if a write has failed.
  void check() const;
  void commit();

 private:
  void copy_to(const std::filesystem::path& draft);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  bool is_in_place_ = false;  // for a device or a pipe
  std::unique_ptr<std::filebuf> file_;
  std::iostream stream_{nullptr};
};

// Throws now what writing the outputs would throw after the work, or if one would take the place
// of another, of an input, or of a program or library. Empty paths are passed over.
void check_outputs(const std::vector<std::filesystem::path>& outputs,
                   std::vector<std::filesystem::path> inputs);

}  // namespace glung::compare
