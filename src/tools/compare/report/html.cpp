#include <fmt/format.h>
#include <png.h>

#include "tools/compare/report/markup.hpp"
#include "tools/compare/report/reports.hpp"
#include "tools/compare/report/wording.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

// Free of the characters that XML escapes, since a browser does not undo that in a style sheet.
constexpr const char* style = R"(
body { font: 15px/1.45 system-ui, sans-serif; max-width: 66rem; margin: 2rem auto; padding: 0 1rem;
       color: #1c2430; background: #fff; }
h1 { font-size: 1.5rem; } h2 { font-size: 1.15rem; margin-top: 2rem; } h3 { font-size: 1rem; }
.agree { color: #17692e; } .differ { color: #b3261e; }
table { border-collapse: collapse; margin: .8rem 0; }
th, td { padding: .15rem 1.2rem .15rem 0; text-align: left; vertical-align: top; }
.facts th { font-weight: normal; color: #59636e; white-space: nowrap; }
.facts td { font: 13px/1.7 ui-monospace, monospace; overflow-wrap: anywhere; white-space: pre-wrap; }
.counts { display: block; overflow-x: auto; } .counts tr { border-bottom: 1px solid #d8dee4; }
.counts td, .counts th + th { text-align: right; font-variant-numeric: tabular-nums; }
section, details { border-top: 1px solid #d8dee4; padding: .4rem 0; } summary { cursor: pointer; }
.figure { display: flex; flex-wrap: wrap; gap: 1rem; } figure { margin: 0; width: 320px; }
figcaption { color: #59636e; font-size: 13px; }
img { display: block; width: 320px; height: 320px; object-fit: contain; image-rendering: pixelated;
      background: #eef1f4; }
)";

std::string data_url(const harness::Picture& picture) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  Bytes png(size);
  const int upwards = -4 * picture.width;
  if (!png_image_write_to_memory(&image, png.data(), &size, 0, picture.pixels.data(), upwards,
                                 nullptr)) {
    throw std::runtime_error(image.message);
  }
  png.resize(size);
  return fmt::format("data:image/png,%{:02x}", fmt::join(png, "%"));
}

void add_table(pugi::xml_node parent, const Rows& rows, const std::string& kind) {
  const auto table = add(parent, "table", "", {{"class", kind}});
  for (const auto& row : rows) {
    const bool headings = kind == "counts" && &row == rows.data();
    const auto line = add(table, "tr");
    for (const std::string& cell : row) {
      // To a browser, <th/> is an element that has not ended.
      add(line, headings || &cell == row.data() ? "th" : "td", cell.empty() ? " " : cell);
    }
  }
}

void add_finding(pugi::xml_node parent, const Finding& finding) {
  add_table(parent, finding_rows(finding), "facts");
  if (!finding.figure) return;
  const auto pictures = add(parent, "div", "", {{"class", "figure"}});
  const auto show = [&](const harness::Picture& picture, const std::string& caption) {
    const auto frame = add(pictures, "figure");
    add(frame, "img", "", {{"alt", caption}, {"src", data_url(picture)}});
    add(frame, "figcaption", caption);
  };
  show(finding.figure->reference, "Reference");
  show(finding.figure->candidate, "Candidate");
  show(finding.figure->difference, "Difference: " + finding.figure->legend);
}

void add_findings(pugi::xml_node body, const Results& results) {
  if (results.total(&FamilyResults::disallowed) + results.total(&FamilyResults::failed) == 0)
    return;
  add(body, "h2", "Findings");
  for (const FamilyResults& family : results.families) {
    for (const Finding& finding : family.findings) {
      if (!finding.choice.empty()) continue;
      const auto section = add(body, "section");
      add(section, "h3", title_of(family, finding));
      add_finding(section, finding);
    }
    if (const auto more = findings_left_out(family); !more.empty()) add(body, "p", more);
  }
}

void add_groups(pugi::xml_node body, const Results& results, const char* heading,
                Groups FamilyResults::*groups) {
  for (const FamilyResults& family : results.families) {
    for (const auto& [name, group] : family.*groups) {
      if (heading != nullptr) add(body, "h2", std::exchange(heading, nullptr));
      const auto details = add(body, "details");
      add(details, "summary",
          fmt::format("{}: {} ({})", family.name, name, counted(group.cases, "case")));
      add_finding(details, group.example);
    }
  }
}

}  // namespace

std::string html_report(const Results& results) {
  pugi::xml_document document;
  document.append_child(pugi::node_doctype).set_value("html");
  const auto html = add(document, "html", "", {{"lang", "en"}});
  const auto head = add(html, "head");
  add(head, "meta", "", {{"charset", "utf-8"}});
  add(head, "meta", "", {{"name", "viewport"}, {"content", "width=device-width"}});
  add(head, "title", "glu-compare: " + conclusion(results));
  add(head, "style", style);

  const auto body = add(html, "body");
  add(body, "h1", conclusion(results), {{"class", results.faults() == 0 ? "agree" : "differ"}});
  add_table(body, setting_rows(results), "facts");
  add_table(body, count_rows(results), "counts");
  add_findings(body, results);
  add_groups(body, results, choices_heading, &FamilyResults::choices);
  add_groups(body, results, corrections_heading, &FamilyResults::corrections);
  return serialised(document, pugi::format_no_declaration);
}

}  // namespace glung::compare
