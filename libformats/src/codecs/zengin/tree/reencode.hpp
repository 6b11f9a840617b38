#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <string>
#include <vector>

namespace formats::zengin {

/// Makes a tree ready to be written in another encoding, with its VOBs packed as the engine would
/// have them. Returns what is lost, a sentence for each kind. Throws an Error that names the class
/// of an object which the encoding cannot hold.
std::vector<std::string> reencode(Tree& tree, Encoding encoding);

/// The same for one node that has been copied into the tree from an archive in another encoding.
std::vector<std::string> reencode_node(Tree& tree, Node& node, Encoding from);

} // namespace formats::zengin
