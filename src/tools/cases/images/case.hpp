#pragma once

#include <cstddef>
#include <optional>

#include "tools/cases/images/pixels.hpp"
#include "tools/harness/verdict.hpp"

namespace glung::cases {

// One call of gluScaleImage or of a mipmap builder: its result, the pixels that it writes or the
// texels that it hands to GL, and the state that it leaves.
struct Images {
  static constexpr const char* name = "images";

  enum class Call { scale, mipmaps_1d, mipmaps_2d, mipmaps_3d, levels_1d, levels_2d, levels_3d };
  using PixelStore = images::PixelStore;

  struct Job {
    Call call = Call::mipmaps_2d;
    unsigned target = GL_TEXTURE_2D;
    int internal_format = GL_RGBA8;
    unsigned format = GL_RGBA, type = GL_UNSIGNED_BYTE;
    int width = 1, height = 1, depth = 1;  // 1 where the call has no such side
    int out_width = 1, out_height = 1;     // these three: gluScaleImage only
    unsigned out_type = GL_UNSIGNED_BYTE;
    int level = 0, base = 0, max = 0;  // these three: the ...MipmapLevels calls only
    int size_limit = 0;                // if not 0, proxies refuse textures with a longer side
    PixelStore unpack{}, pack{};
    harness::Bytes pixels{};  // from the caller's pointer on, with all skips and padding
  };

  static Job generate(harness::Random& random);
  static bool is_well_formed(const Job& job);
  static harness::Trace perform(const Job& job, const harness::Library& glu);
  static harness::Verdict judge(const Job& job, const harness::Trace& reference,
                                const harness::Trace& candidate);
  static harness::Verdict judge_by_specification(const Job& job, const harness::Trace& reference,
                                                 const harness::Trace& candidate);

  // The bytes that the call may touch, from its pointers on. 0 if its arguments are invalid.
  static std::size_t input_size(const Job& job);
  static std::size_t output_size(const Job& job);

  // Like generate(), but also gives the jobs on which Mesa strays outside its memory.
  static Job generate_any(harness::Random& random);
  // Like perform(), but keeps the texels that Mesa would leave undefined.
  static harness::Trace observe(const Job& job, const harness::Library& glu);
  // Whether the pixels or texels in a trace of observe() are those of the plain model.
  static harness::Verdict check(const Job& job, const harness::Trace& trace);

  // Only the call itself, on the given memory and in the current state.
  static int call(const Job& job, const harness::Library& glu, const void* in, void* out);
};

namespace images {

using Job = Images::Job;
using Call = Images::Call;

int dimensions(const Job& job);
inline bool has_levels(const Job& job) {
  return job.call >= Call::levels_1d;
}
bool has_valid_arguments(const Job& job);
// These two need valid arguments.
Layout input_layout(const Job& job);
Layout output_layout(const Job& job);

// For an event of the job's trace whose last value is the Bytes of an image, their layout.
std::optional<Layout> layout_in(const Job& job, const harness::Event& event);

}  // namespace images
}  // namespace glung::cases
