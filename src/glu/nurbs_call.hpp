#pragma once

#include <new>

#include "glu/nurbs.hpp"

namespace glung::nurbs {

// One call that builds a shape, from its entry to its return. It does what the recorder asks for.
class Call final : public Recorder::Client {
 public:
  // Runs work(recorder, call), and reports a failed allocation unless a callback threw it.
  template <class Work>
  static void run(GLUnurbs* nurbs, Work work) {
    if (nurbs == nullptr) return;
    const Pool::Use use(nurbs->pool);
    Call call(*nurbs);
    try {
      work(nurbs->recorder, call);
    } catch (const std::bad_alloc&) {
      if (call.in_callback_) throw;
      nurbs->recorder.abandon();
      nurbs->report(GLU_OUT_OF_MEMORY);
    }
  }

  void report(Error error) override;
  void shape_begins() override;
  void draw(Shape shape) override;

 private:
  explicit Call(GLUnurbs& nurbs) : nurbs_(nurbs) {}

  GLUnurbs& nurbs_;
  bool in_callback_ = false;
};

}  // namespace glung::nurbs
