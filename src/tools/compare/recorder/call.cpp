#include "tools/compare/recorder/call.hpp"

namespace glung::compare::recorder {

thread_local Call::Frame Call::innermost;

Call::Call(entry::Index index, const void* subject, const void* caller)
    : frame_{real_address(index), subject} {
  // Either test alone can mislead. A callback's tail call on another object returns into the GLU,
  // and a longjmp out of a callback leaves the frame behind.
  const bool nested = innermost.real != nullptr && innermost.subject == subject;
  const auto is_called_from = [&](const void* code) { return file_of(caller) == file_of(code); };
  // The GLU's own tail call returns into the recorder.
  inner_ = nested && (is_called_from(innermost.real) ||
                      is_called_from(reinterpret_cast<void*>(real_address)));
}

}  // namespace glung::compare::recorder
