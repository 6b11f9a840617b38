#pragma once

#include "games/cnc/records/mod_records.hpp"
#include "workspace/workspace.hpp"

#include <formats/options.hpp>

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

namespace formats::cnc {

/// The mod behind `Rules` and its handles. As in LiveViews, changes wait for as long as they can. The numbers
/// of records, and all that a view holds, last until the next call that is not const.
class LiveMod {
public:
    LiveMod(std::string path, Options options);

    /// It does not show the waiting changes.
    const ModRecords& view();
    /// The kind is one of a record's `kinds`.
    std::optional<std::size_t> find(std::string_view kind, std::string_view id);
    /// What a line or a default says, with the waiting changes made.
    std::optional<std::string> text_of(std::size_t record, std::string_view field);

    /// Of a SetField or an UnsetField. Throws an Error, and keeps the earlier changes, if it cannot be made.
    void change(std::size_t record, const std::string& field, const Change& change);
    /// Makes the waiting changes.
    void catch_up();
    [[nodiscard]] bool is_waiting(std::size_t record, std::string_view field) const;
    /// Also true when a section that all types depend on, such as [General], has a waiting change.
    [[nodiscard]] bool is_waiting(std::size_t record) const;
    /// Whether the waiting changes add or remove lines.
    [[nodiscard]] bool has_stale_places() const { return has_stale_places_; }

    std::vector<std::string> take_warnings();
    std::vector<Source> changed_files();
    void save();

private:
    void load();
    void make(const std::vector<Change>& changes);

    std::string path_;
    Options options_;
    std::unique_ptr<Workspace> workspace_;
    std::map<std::string, IniFilePtr> as_read_; ///< By identity.
    std::vector<std::string> warnings_;

    std::unique_ptr<ModRecords> view_; ///< Null until it is asked for again.
    std::unordered_map<std::string, std::size_t> records_by_name_;

    std::vector<Change> waiting_;
    /// By record and field, the position in `waiting_`.
    std::map<std::size_t, std::map<std::string, std::size_t, std::less<>>> waiting_fields_;
    bool has_waiting_section_ = false;
    bool has_stale_places_ = false;
};

} // namespace formats::cnc
