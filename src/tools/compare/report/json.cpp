#include <nlohmann/json.hpp>

#include "tools/compare/report/reports.hpp"
#include "tools/compare/report/wording.hpp"

namespace glung::compare {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json json_of(const Finding& finding) {
  Json gap;
  if (finding.gap) {
    gap = {{"event", finding.gap->event},
           {"place", finding.gap->place},
           {"reference", finding.gap->reference},
           {"candidate", finding.gap->candidate},
           {"ulps", or_null(finding.gap->ulps)}};
  }
  return {{"kind", name_of(finding.kind)}, {"case", finding.number},
          {"call", finding.call},          {"calls", finding.calls},
          {"detail", finding.detail},      {"first_difference", gap},
          {"choice", finding.choice},      {"objection", finding.objection},
          {"repeat", finding.repeat}};
}

Json json_of(const Groups& groups) {
  Json list = Json::array();
  for (const auto& [name, group] : groups) {
    list.push_back({{"name", name}, {"cases", group.cases}, {"example", json_of(group.example)}});
  }
  return list;
}

Json json_of(const FamilyResults& family) {
  Json json = {{"name", family.name},
               {"cases", family.cases()},
               {"same", family.same},
               {"corrected", family.corrected},
               {"different", family.allowed + family.disallowed},
               {"allowed", family.allowed},
               {"disallowed", family.disallowed},
               {"failed", family.failed},
               {"skipped", family.skipped},
               {"corrections", json_of(family.corrections)},
               {"choices", json_of(family.choices)},
               {"findings", Json::array()}};
  for (const Finding& finding : family.findings) json["findings"].push_back(json_of(finding));
  if (const auto speed = family.speed()) {
    json["reference_seconds"] = family.reference_seconds;
    json["candidate_seconds"] = family.candidate_seconds;
    json["speed"] = *speed;
  }
  return json;
}

}  // namespace

std::string json_report(const Results& results) {
  Json json = {{"agree", results.faults() == 0},
               {"reference", results.reference},
               {"candidate", results.candidate},
               {"source", results.source},
               {"driver", results.driver},
               {"tolerance_ulps", results.ulps},
               {"entry_points_called", results.entry_points_called},
               {"by_specification", results.by_specification()},
               {"notes", results.notes},
               {"families", Json::array()}};
  for (const FamilyResults& family : results.families) json["families"].push_back(json_of(family));
  return json.dump(2) + '\n';
}

}  // namespace glung::compare
