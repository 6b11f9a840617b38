#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace formats {

/// What a Workspace has made from its files, by type and key. Safe to use from any thread.
class ModelCache {
public:
    struct Entry {
        std::any model;
        /// The real paths of all that it was made from; none when that may be any file or folder.
        std::optional<std::vector<std::string>> files;
    };

    /// Two threads may both load a model; they get the same one.
    std::any find_or_load(std::type_index type, const std::string& key, const std::function<Entry()>& load);
    /// Forgets what was made from the file with this real path, or from a member of it.
    void drop_readers_of(const std::string& file);

private:
    // By the type's name, since MinGW orders file-local types inconsistently, which corrupts a map.
    using Key = std::pair<std::string_view, std::string>;

    std::mutex mutex_;
    std::map<Key, std::any> models_;
    std::map<std::string, std::set<Key>> readers_; ///< By file.
    std::vector<Key> readers_of_any_;
    std::uint64_t changes_ = 0;
};

} // namespace formats
