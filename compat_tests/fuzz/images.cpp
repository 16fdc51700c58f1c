// The first bytes are the arguments of an image call, and the rest its pixels. The result has to
// be the model's.
#include "tools/cases/images/case.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "support/libraries.hpp"
#include "tools/harness/context.hpp"

namespace {

using namespace glung;
using namespace cases::images;
using cases::Images;

class Input {
 public:
  explicit Input(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  // The input repeats when it runs out.
  std::uint8_t byte() { return bytes_[next_++ % bytes_.size()]; }
  int below(std::size_t count) { return static_cast<int>(byte() % count); }

  int side() {
    const int low = byte();
    return low < 240 ? low % 40 : (low - 239) * 64 + below(64);
  }

  PixelStore store() {
    const auto rarely = [&] { return std::max(byte() - 224, 0); };
    return {1 << below(4), rarely(), rarely(), rarely(), rarely(), rarely(), below(2), below(2)};
  }

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t next_ = 0;
};

Job read_job(Input& input) {
  constexpr std::array<GLenum, 3> targets = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D};
  Job job;
  job.call = static_cast<Call>(input.below(7));
  job.target = targets.at(dimensions(job) - 1);
  job.format = all_formats()[input.below(all_formats().size())].name;
  for (unsigned* type : {&job.type, &job.out_type}) {
    *type = all_types()[input.below(all_types().size())].name;
  }
  for (int* side : {&job.width, &job.height, &job.depth, &job.out_width, &job.out_height}) {
    *side = input.side();
  }
  if (dimensions(job) < 2) job.height = 1;
  if (dimensions(job) < 3) job.depth = 1;
  for (int* level : {&job.level, &job.base, &job.max}) *level = input.below(10) - 2;
  job.size_limit = input.below(4) == 0 ? 2 << input.below(5) : 0;
  job.unpack = input.store();
  job.pack = input.store();
  return job;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const harness::Context context;
  if (size == 0) return 0;
  Input input({data, size});
  Job job = read_job(input);
  constexpr int most_pixels = 6'000;
  if (job.width * job.height * job.depth > most_pixels ||
      job.out_width * job.out_height > most_pixels || Images::input_size(job) > 1 << 17) {
    return 0;
  }
  job.pixels.resize(Images::input_size(job));
  for (std::uint8_t& byte : job.pixels) byte = input.byte();

  const harness::Verdict verdict = Images::check(job, Images::observe(job, test::ours()));
  if (!verdict.is_same()) {
    std::fprintf(stderr, "%s\n", verdict.detail.c_str());
    std::abort();
  }

  // Once more with buffers that have no byte to spare, for AddressSanitizer to watch.
  harness::Bytes output(Images::output_size(job));
  set_pixel_store(Direction::unpack, job.unpack);
  set_pixel_store(Direction::pack, job.pack);
  const int error = Images::call(job, test::ours(), job.pixels.data(), output.data());
  if (error != 0 && has_valid_arguments(job)) std::abort();
  return 0;
}
