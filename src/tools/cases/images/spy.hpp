#pragma once

#include <functional>
#include <utility>

#include "tools/cases/images/pixels.hpp"

namespace glung::cases::images {

// The arguments of glTexImage1D, 2D or 3D.
struct Upload {
  int dimensions;
  GLenum target;
  GLint level, internal_format;
  Size size;
  GLint border;
  GLenum format, type;
  const void* pixels;
  bool is_withheld = false;  // GL does not get the call.
};

// Shows this thread's uploads to a function, which may change them, before GL gets them.
class UploadSpy {
 public:
  explicit UploadSpy(std::function<void(Upload&)> see)
      : see_(std::move(see)), outer_(std::exchange(current_, this)) {}
  ~UploadSpy() { current_ = outer_; }
  UploadSpy(const UploadSpy&) = delete;
  UploadSpy& operator=(const UploadSpy&) = delete;

  static Upload show(Upload upload) {
    if (current_ != nullptr) current_->see_(upload);
    return upload;
  }

 private:
  static inline thread_local UploadSpy* current_ = nullptr;
  std::function<void(Upload&)> see_;
  UploadSpy* outer_;
};

}  // namespace glung::cases::images
