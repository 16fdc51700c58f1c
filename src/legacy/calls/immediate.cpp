// glBegin, glEnd and what comes between them.
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

void open_primitive(Context& c, Primitive primitive) {
  if (c.open_run) return c.raise(GL_INVALID_OPERATION);
  c.gather_in(Space::object);
  c.open_run = Run{primitive, static_cast<Index>(c.batch.size()), 0};
}

void close_primitive(Context& c) {
  if (!c.open_run) return c.raise(GL_INVALID_OPERATION);
  Run run = *std::exchange(c.open_run, std::nullopt);
  run.count = static_cast<Index>(c.batch.size()) - run.first;
  c.batch.runs.push_back(run);
  c.end_primitive();
}

}  // namespace

void execute(Context& c, int what, Float4 value) {
  if (what == Step::begin)
    return open_primitive(c, static_cast<Primitive>(static_cast<unsigned>(value[0])));
  if (what == Step::end) return close_primitive(c);
  c.batch.set(c.current, what, value);
  if (what == attribute::position && c.open_run) c.batch.add(c.current);
}

void submit(Context& c, int what, Float4 value) {
  if (c.recording) {
    c.recording->steps.push_back({what, value});
    if (!c.recording->executes) return;
  }
  execute(c, what, value);
}

void begin(Context& c, GLenum mode) {
  if (mode <= GL_POLYGON) return submit(c, Step::begin, Float4{static_cast<float>(mode)});
  if (c.recording) record(c, [](Context& caller) { caller.raise(GL_INVALID_ENUM); });
  if (!c.recording || c.recording->executes) c.raise(GL_INVALID_ENUM);
}

void end(Context& c) {
  submit(c, Step::end, Float4{});
}

void rectf(Context& c, GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2) {
  begin(c, GL_QUADS);
  for (const Vec2f corner : {Vec2f{x1, y1}, {x2, y1}, {x2, y2}, {x1, y2}}) {
    submit(c, attribute::position, Float4{corner.x, corner.y, 0, 1});
  }
  end(c);
}

}  // namespace glung::legacy
