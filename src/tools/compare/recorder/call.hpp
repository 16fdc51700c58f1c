#pragma once

#include <algorithm>
#include <unordered_map>

#include "tools/compare/recorder/binding.hpp"
#include "tools/compare/recorder/spool_writer.hpp"

// Opens a wrapper. The subject is the GLU object that the call works on, or null.
#define INTERCEPT(name, subject)                                                \
  const recorder::Call call(entry::name, subject, __builtin_return_address(0)); \
  const auto forward = [&](auto... args) { return call.forward<decltype(&(name))>(args...); }

namespace glung::compare::recorder {

// One call that has reached the recorder.
class Call {
 public:
  Call(entry::Index index, const void* subject, const void* caller);

  // A GLU calls some of its own exports, and those calls are not the program's.
  bool is_inner() const { return inner_; }
  const void* subject() const { return frame_.subject; }
  const void* real() const { return frame_.real; }

  // The subject of the call that this thread's GLU is working on, for a callback.
  static const void* current_subject() { return innermost.subject; }

  void record(Job job, std::string omission = "") const {
    if (!inner_) add_to_spool({std::move(job), std::move(omission)}, frame_.real);
  }

  template <class Function, class... Args>
  auto forward(Args... args) const {
    const Passage passage{std::exchange(innermost, frame_)};
    return reinterpret_cast<Function>(frame_.real)(args...);
  }

 private:
  struct Frame {
    void* real = nullptr;
    const void* subject = nullptr;
  };

  struct Passage {
    Frame outer;
    ~Passage() { innermost = outer; }
  };

  static thread_local Frame innermost;

  Frame frame_;
  bool inner_;
};

// What the recorder knows of the GLU object that a call works on.
template <class State>
class Known {
 public:
  explicit Known(const void* object) {
    if (object == nullptr) return;
    const std::lock_guard lock(shared_state());
    state_ = &all()[object];
  }
  // An inner call gets a state that leads nowhere.
  explicit Known(const Call& call) : Known(call.is_inner() ? nullptr : call.subject()) {}

  static void forget(const void* object) {
    const std::lock_guard lock(shared_state());
    all().erase(object);
  }

  State* operator->() const { return state_; }
  State& operator*() const { return *state_; }

 private:
  // Never destroyed, as programs call GLU from their own destructors.
  static auto& all() {
    static auto& states = *new std::unordered_map<const void*, State>;
    return states;
  }

  State spare_{};
  State* state_ = &spare_;
};

inline constexpr const char* null_pointer = "the program passed a null pointer";

template <std::size_t size, class T>
std::array<T, size> copy_of(const T* values) {
  std::array<T, size> copy{};
  if (values != nullptr) std::copy_n(values, size, copy.begin());
  return copy;
}

// The reason to leave a call out, if it has one of these.
const char* omit_if_null(const auto*... pointers) {
  return ((pointers == nullptr) || ...) ? null_pointer : "";
}

}  // namespace glung::compare::recorder
