#pragma once

#include "games/cnc/turrets/survey.hpp"

#include <string>

namespace formats {

/// The members of one item of `turrets`.
void write_set_members(Workspace& workspace, const cnc::turrets::Collection& collection,
                       const cnc::turrets::TurretSet& set, JsonWriter& json);

/// What the file holds, or why it is not there.
std::string describe_file(Workspace& workspace, const cnc::turrets::ModelFile& file);

std::vector<TurretGroup> list_groups(Workspace& workspace, const cnc::turrets::Survey& survey);
std::string list_as_json(Workspace& workspace, const cnc::turrets::Survey& survey);

} // namespace formats
