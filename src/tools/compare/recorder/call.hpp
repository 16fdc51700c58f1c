#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "tools/compare/recorder/binding.hpp"
#include "tools/compare/recorder/spool.hpp"

// Opens a wrapper. The subject is the GLU object that the call works on, or null.
#define INTERCEPT(name, subject)                                          \
  recorder::Call call(entry::name, subject, __builtin_return_address(0)); \
  const auto forward = [&](auto... args) { return call.forward<decltype(&(name))>(args...); }

namespace glung::compare::recorder {

// Guards all that the program's threads share. It is never held during a call.
std::mutex& shared_state();

// One call that has reached the recorder.
class Call {
 public:
  Call(entry::Index index, const void* subject, const void* caller);

  // A GLU calls some of its own exports, and those calls are not the program's.
  bool is_inner() const { return inner_; }
  const void* subject() const { return subject_; }

  // What to write once the call has returned.
  template <class FamilyJob = Job>
  void record(FamilyJob job, std::string omission = "") {
    if (inner_) return;
    sighting_ = {"", std::move(omission), {}};
    sighting_->job = std::move(job);
  }

  template <class Function, class... Args>
  auto forward(Args... args) {
    const Passage passage(*this);
    return reinterpret_cast<Function>(real_)(args...);
  }

 private:
  struct Frame {
    const void* real = nullptr;
    const void* subject = nullptr;
  };

  class Passage {
   public:
    explicit Passage(Call& call);
    ~Passage();

   private:
    Call& call_;
    Frame outer_;
    int exceptions_;
  };

  static thread_local Frame innermost;

  void* real_;
  const void* subject_;
  bool inner_;
  std::optional<Sighting> sighting_;
};

// What the recorder knows of the GLU object that a call works on.
template <class State>
class Known {
 public:
  // An inner call gets a state that leads nowhere.
  explicit Known(const Call& call) {
    if (call.is_inner() || call.subject() == nullptr) return;
    const std::lock_guard lock(shared_state());
    state_ = &all()[call.subject()];
  }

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
