// The XML and HTML reports are built as trees, so that text can never turn into markup.
#pragma once

#include <initializer_list>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <utility>

namespace glung::compare {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

inline pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& text = "",
                          Attributes attributes = {}) {
  pugi::xml_node element = parent.append_child(tag);
  if (!text.empty()) element.text() = text.c_str();
  for (const auto& [name, value] : attributes) element.append_attribute(name) = value.c_str();
  return element;
}

inline std::string serialised(const pugi::xml_document& document, unsigned flags = 0) {
  std::ostringstream text;
  document.save(text, " ", pugi::format_indent | flags);
  return text.str();
}

}  // namespace glung::compare
