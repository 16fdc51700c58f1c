// Decides which calls count. The ledger keeps the counts.
#ifdef __linux__
#include "legacy/platform/tally.hpp"

#include <cstdio>
#include <cstdlib>

#include "gl/context.hpp"
#include "gl/mesh_buffer.hpp"
#include "gl/state.hpp"
#include "legacy/platform/current.hpp"
#include "legacy/platform/ledger.hpp"

namespace glung::legacy::tally {

const bool is_on = secure_getenv("GLUX_LEGACY_TALLY") != nullptr;

namespace {

struct Enumerator {
  GLenum value;
  const char* name;
  bool is_in_core, is_in_es;
};

// Those that the core profile or ES lacks, in the order of their values.
constexpr Enumerator enumerators[] = {
#include "enumerators.inc"
};

struct Tally {
  std::mutex mutex;
  Ledger ledger{secure_getenv("GLUX_LEGACY_TALLY")};
  std::set<std::pair<Rule, GLuint>> generated;
};

// Never destroyed, as programs call GL from their own destructors.
Tally& the_tally() {
  static Tally& instance = *new Tally;
  return instance;
}

template <class Use>
auto with_tally(Use use) {
  const std::lock_guard lock(the_tally().mutex);
  return use(the_tally());
}

class Call {
 public:
  Call(const char* command, const void* from) : command_(command), from_(from) {}

  void judge(Rule rule, GLint value) const {
    switch (rule) {
      case Rule::removed:
      case Rule::removed_alias: return count();
      case Rule::extension_name: return count("", "under an extension's name");
      case Rule::missing_from_es: return count_if(is_on_es(), "", "on ES");
      case Rule::enumerator: return judge_enumerator(value);
      case Rule::capability: return judge_capability(value);
      case Rule::format: return judge_format(value);
      case Rule::wrap_mode: return count_if(value == GL_CLAMP, "GL_CLAMP");
      case Rule::clear_mask: return count_if(value & GL_ACCUM_BUFFER_BIT, "GL_ACCUM_BUFFER_BIT");
      case Rule::face: return count_if(value != GL_FRONT_AND_BACK, "", "for one face");
      case Rule::string_name:
        return count_if(value == GL_EXTENSIONS && !is_on_es(), "GL_EXTENSIONS");
      case Rule::draw_mode: return judge_draw(value);
      case Rule::indices: return judge_buffer(GL_ELEMENT_ARRAY_BUFFER_BINDING);
      case Rule::attribute_pointer: return judge_buffer(GL_ARRAY_BUFFER_BINDING);
      case Rule::texture_name:
      case Rule::buffer_name: return judge_name(rule, value);
      case Rule::flush:
      case Rule::swap: return with_tally([&](Tally& t) { t.ledger.end_frame(rule == Rule::swap); });
    }
  }

  // Only from GLSL 1.40 on, and on ES, is a shader sure to be free of the fixed pipeline.
  void judge_shader(const std::string& source) const {
    const std::size_t directive = std::min(source.find("#version"), source.size());
    int version = 110;
    std::array<char, 16> profile{};
    std::sscanf(&source[directive], "#version %4d%*[ \t]%15[a-z]", &version, profile.data());
    const bool is_old = version < 140 && version != 100 && !is_on_es();
    count_if(is_old || std::string_view(profile.data()) == "compatibility", "", "with legacy GLSL");
  }

 private:
  static bool is_on_es() {
    const Context* const c = current();
    return c != nullptr && c->is_es;
  }

  void count(const char* argument = "", const char* reason = "") const {
    with_tally([&](Tally& t) { t.ledger.count({command_, argument, reason}, from_); });
  }
  void count_if(bool condition, const char* argument, const char* reason = "") const {
    if (condition) count(argument, reason);
  }

  void judge_enumerator(GLenum value) const {
    const Enumerator* const found =
        std::ranges::lower_bound(enumerators, value, {}, &Enumerator::value);
    if (found == std::end(enumerators) || found->value != value) return;
    count_if(is_on_es() ? !found->is_in_es : !found->is_in_core, found->name,
             found->is_in_core ? "on ES" : "");
  }

  // A texture's target is no longer a switch.
  void judge_capability(GLenum value) const {
    switch (value) {
      case GL_TEXTURE_1D: return count("GL_TEXTURE_1D");
      case GL_TEXTURE_2D: return count("GL_TEXTURE_2D");
      case GL_TEXTURE_3D: return count("GL_TEXTURE_3D");
      case GL_TEXTURE_CUBE_MAP: return count("GL_TEXTURE_CUBE_MAP");
      case GL_TEXTURE_RECTANGLE: return count("GL_TEXTURE_RECTANGLE");
      default: return judge_enumerator(value);
    }
  }

  void judge_format(GLenum value) const {
    count_if(value >= 1 && value <= 4, "", "with a number as its format");
    count_if(value == GL_ALPHA && !is_on_es(), "GL_ALPHA");
    judge_enumerator(value);
  }

  void judge_draw(GLenum mode) const {
    static thread_local gl::ProgramQuery program;
    count_if(mode == GL_QUADS, "GL_QUADS");
    count_if(mode == GL_QUAD_STRIP, "GL_QUAD_STRIP");
    count_if(mode == GL_POLYGON, "GL_POLYGON");
    // A driver older than GL 3.0 would answer these questions with an error.
    const bool can_ask = current() != nullptr || gl::Version().at_least(3, 0);
    count_if(!can_ask || !program.is_bound(), "", "with no program");
    count_if(!is_on_es() && (!can_ask || gl::integer(GL_VERTEX_ARRAY_BINDING) == 0), "",
             "with no vertex array object");
  }

  void judge_buffer(GLenum binding) const {
    count_if(!is_on_es() && gl::integer(binding) == 0, "", "from client memory");
  }

  // Once a name has been bound it exists, so each counts once.
  void judge_name(Rule kind, GLuint name) const {
    if (name == 0 || is_on_es() || with_tally([&](Tally& t) {
          return t.generated.contains({kind, name});
        }))
      return;
    const GLboolean exists =
        kind == Rule::texture_name ? GL(glIsTexture)(name) : GL(glIsBuffer)(name);
    count_if(exists == GL_FALSE, "", "with a name that was never generated");
  }

  const char* command_;
  const void* from_;
};

// An alias goes on to its command, which must not count again.
thread_local int rules_to_skip = 0;

bool is_skipped() {
  return std::exchange(rules_to_skip, std::max(rules_to_skip - 1, 0)) > 0;
}

}  // namespace

// If memory fails, the call goes uncounted.
void note(Rule rule, const char* command, const void* from, GLint value) noexcept try {
  the_tally();  // Its ledger shows that the program reached us, even if nothing ever counts.
  if (is_skipped()) return;
  Call(command, from).judge(rule, value);
  if (rule == Rule::extension_name || rule == Rule::removed_alias) rules_to_skip = value;
} catch (const std::bad_alloc&) {
  return;
}

void note_shader(const void* from, GLsizei count, const GLchar* const* texts,
                 const GLint* lengths) noexcept try {
  std::string source;
  for (int i = 0; i < count && texts != nullptr && texts[i] != nullptr; ++i) {
    source +=
        lengths != nullptr && lengths[i] >= 0 ? std::string_view(texts[i], lengths[i]) : texts[i];
  }
  if (!is_skipped()) Call("glShaderSource", from).judge_shader(source);
} catch (const std::bad_alloc&) {
  return;
}

void note_generated(Rule kind, GLsizei count, const GLuint* names) noexcept try {
  with_tally([&](Tally& t) {
    for (int i = 0; i < count && names != nullptr; ++i) t.generated.emplace(kind, names[i]);
  });
} catch (const std::bad_alloc&) {
  return;
}

}  // namespace glung::legacy::tally
#endif
