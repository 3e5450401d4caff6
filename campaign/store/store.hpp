// A campaign folder's SQLite database. Every change is on disk when its call returns.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "campaign/store/history.hpp"
#include "process/descriptor.hpp"

namespace SQLite {
class Database;
}

namespace clhunt::campaign {

inline constexpr std::string_view kDatabaseName = "campaign.sqlite";

// Works while the campaign runs. Throws InputError if the folder holds no campaign, or its
// database is lost. Lesser damage is named in the records.
Records read_records(const Path& folder, History* history = nullptr);

// This works while the campaign runs, too. Throws InputError.
void save_marks(const Path& folder, const std::vector<Mark>& marks);

// For one thread at a time.
class Store {
 public:
  // Creates the folder if need be, and migrates an earlier format. Throws InputError if another
  // clhunt is writing to it, or if it holds findings whose database is lost.
  explicit Store(const Path& folder);
  ~Store();

  Records records() const;
  std::vector<Mark> marks() const;
  std::vector<Unit> units() const;
  std::vector<Leg> legs() const;
  // The hashes of the texts of its finished tests.
  std::set<uint64_t> tested_on(const std::string& target) const;
  std::vector<Observation> observations(const std::string& target) const;

  void save(const CampaignRecord& campaign);
  void save(const TargetRecord& target);
  void save(const Failure& failure);
  void save(const Mark& mark);
  void save(const Unit& unit);
  void save(const std::vector<Leg>& legs);
  void append(const TestedCases& tested);
  // Keeps as many as steering looks at.
  void append(const std::string& target, const std::vector<Observation>& observations);
  void remove(const Unit& unit);

  // Makes the folder hold just these, in one step. Its other marks stay.
  void replace(const Records& records, const History& history);

  // All of `changes` reach the disk, or none.
  void atomically(const std::function<void()>& changes);

 private:
  void migrate(int version);

  Path folder_;
  process::Descriptor lock_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace clhunt::campaign
