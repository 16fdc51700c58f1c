// The file that `record` and `run --save` write. docs/compare.md describes it.
#pragma once

#include <zstd.h>

#include <istream>
#include <memory>
#include <optional>
#include <ostream>
#include <string>

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

// Where the results of a recording come from.
struct Origin {
  std::string library;
  std::string source;  // the program's command line, or the built-in cases' seed
  std::string renderer;
  std::string processor;
};

struct Case {
  Job job;
  harness::Trace trace;
  std::uint64_t nanoseconds = 0;
  // How often the program made these very calls; 0 if other cases count them.
  std::uint64_t occurrences = 1;
};

class RecordingWriter {
 public:
  RecordingWriter(std::ostream& file, const Origin& origin);
  void add(const Case& next);
  // Without this the file counts as truncated.
  void finish();
  // The least that a RecordingReader has to be given.
  std::size_t memory_to_read() const { return memory_to_read_; }

 private:
  void add_record(const Encoder& record);
  void compress(std::span<const std::uint8_t> bytes, ZSTD_EndDirective then);

  std::ostream& file_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::vector<char> buffer_ = std::vector<char>(ZSTD_CStreamOutSize());
  std::size_t memory_to_read_ = 0;
};

// Its message follows the file's name: "is truncated...".
struct BadRecording : std::runtime_error {
  using runtime_error::runtime_error;
};

// Reads a case at a time, in no more than `memory` bytes. Throws BadRecording.
class RecordingReader {
 public:
  RecordingReader(std::istream& file, std::size_t memory);
  const Origin& origin() const { return origin_; }
  std::optional<Case> next();

 private:
  template <class T>
  std::optional<T> read_record();
  std::size_t decompress(std::span<std::uint8_t> bytes);

  std::istream& file_;
  std::size_t memory_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::vector<char> buffer_ = std::vector<char>(ZSTD_DStreamInSize());
  ZSTD_inBuffer unread_{buffer_.data(), 0, 0};
  bool ended_ = false;
  Origin origin_;
};

}  // namespace glung::compare
