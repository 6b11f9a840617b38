#pragma once

#include "games/cnc/turrets/survey.hpp"

#include <string>

namespace formats {

void write_turrets_text(Project& project, const cnc::turrets::Survey& survey, Sink& out);
void write_turrets_json(Project& project, const cnc::turrets::Survey& survey, Sink& out);

/// The members of one item of `turrets`.
void write_set_members(Project& project, const cnc::turrets::Collection& collection,
                       const cnc::turrets::TurretSet& set, JsonWriter& json);

/// What the file holds, or why it is not there.
std::string describe_file(Project& project, const cnc::turrets::ModelFile& file);

} // namespace formats
