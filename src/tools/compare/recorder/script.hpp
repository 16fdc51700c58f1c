#pragma once

#include <utility>
#include <vector>

namespace glung::compare::recorder {

// The calls on a tessellator or a NURBS object. Each polygon, curve or surface becomes a job that
// starts on a new object, so it begins with the settings that were made before it.
template <class Step>
class Script {
 public:
  bool is_open() const { return !steps_.empty(); }

  // Earlier settings are kept, in their order, unless this one undoes all that they did.
  void set(const Step& setting, const auto& is_undone) {
    if (is_open()) steps_.push_back(setting);
    std::erase_if(settings_, is_undone);
    settings_.push_back(setting);
  }

  void add(Step step) {
    if (!is_open()) steps_ = settings_;
    steps_.push_back(std::move(step));
  }

  std::vector<Step> close() { return std::exchange(steps_, {}); }

 private:
  std::vector<Step> settings_, steps_;
};

}  // namespace glung::compare::recorder
