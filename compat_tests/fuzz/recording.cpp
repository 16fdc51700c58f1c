// The reader of recordings, and all that glu-compare itself does with a case from a file.
#include "tools/compare/format/recording.hpp"

#include <cstdlib>
#include <sstream>

#include "tools/compare/explain/calls.hpp"
#include "tools/compare/explain/figure.hpp"
#include "tools/compare/explain/gap.hpp"
#include "tools/compare/format/families.hpp"

using namespace glung::compare;

namespace {

// Traces may be anything, but a job's size is limited only by the tool's cap on memory.
bool is_small(const Job& job) {
  const auto* image = std::get_if<Images::Job>(&job);
  return image == nullptr || Images::output_size(*image) < 1 << 16;
}

void inspect(const Case& stored) {
  const auto& [job, trace, nanoseconds, occurrences] = stored;
  Encoder encoder;
  encoder.put(job);
  const Bytes bytes = encoder.take();
  if (encode(decode<Job>(bytes, encoder.memory_to_decode())) != bytes) std::abort();
  calls_of(job);
  if (!is_small(job) || trace.empty()) return;

  // The same events but for one, so that the judge has something to weigh.
  glung::harness::Trace other = trace;
  other[nanoseconds % other.size()] = trace[occurrences % trace.size()];
  family_of(job).judge(job, trace, other);
  family_of(job).judge_by_specification(job, trace, other);
  for (std::size_t i = 0; i < trace.size(); ++i) find_gap(job, trace[i], other[i], {});
  draw_images(job, trace, other);
  draw_meshes(job, trace, other);
}

void read(const std::string& bytes) try {
  std::istringstream file(bytes);
  RecordingReader reader(file, 1 << 22);
  for (int count = 0; count < 100; ++count) {
    if (const auto next = reader.next()) inspect(*next);
  }
} catch (const BadRecording&) {
}

}  // namespace

// An input is a file, or else the records in one: few mutations would get past the checksum.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string file(data, data + size);
  if (!file.starts_with("glu")) {
    file.resize(ZSTD_compressBound(size));
    file.resize(ZSTD_compress(file.data(), file.size(), data, size, -5));
    file.insert(0, "glu-compare recording, format 1\n");
  }
  read(file);
  return 0;
}
