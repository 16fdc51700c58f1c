#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

namespace glung::compare::recorder {

// The calls of one polygon, curve or surface. A job starts on a new object, so it needs the
// settings too.
template <class Step>
struct Episode {
  using Steps = std::vector<Step>;

  Steps settings;  // all that were in force at its start
  Steps changes;   // those made since the episode before
  Steps steps;

  Steps alone() const { return joined({&settings, &steps}); }
  // For the faults that show only on an object that has been used.
  Steps after(const Episode& earlier) const {
    return joined({&earlier.settings, &earlier.steps, &changes, &steps});
  }

 private:
  static Steps joined(std::initializer_list<const Steps*> parts) {
    Steps all;
    for (const Steps* part : parts) all.insert(all.end(), part->begin(), part->end());
    return all;
  }
};

// Cuts the calls on a tessellator or a NURBS object into episodes.
template <class Step>
class Script {
 public:
  bool is_open() const { return !open_.steps.empty(); }

  // Earlier settings are kept, in their order, unless this one undoes all that they did.
  void set(const Step& setting, const auto& is_undone) {
    const auto update = [&](std::vector<Step>& list) {
      std::erase_if(list, is_undone);
      list.push_back(setting);
    };
    update(settings_);
    is_open() ? open_.steps.push_back(setting) : update(open_.changes);
  }

  void add(Step step) {
    if (!is_open()) open_.settings = settings_;
    open_.steps.push_back(std::move(step));
  }

  Episode<Step> close() { return std::exchange(open_, {}); }

  // The steps of a job that only asks a question between two episodes.
  std::vector<Step> asking(const Step& question) const {
    return Episode<Step>{settings_, {}, {question}}.alone();
  }

 private:
  std::vector<Step> settings_;
  Episode<Step> open_;
};

}  // namespace glung::compare::recorder
