#include "campaign/store/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>

#include "campaign/model/grouping.hpp"
#include "campaign/model/tuning.hpp"
#include "campaign/store/case_files.hpp"
#include "campaign/store/damage.hpp"
#include "campaign/store/old_findings.hpp"
#include "campaign/store/record_text.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

namespace fs = std::filesystem;

constexpr int kFormatVersion = 3;
constexpr int kBusyMilliseconds = 30'000;

// Each takes a database to the next format.
constexpr std::array<const char*, kFormatVersion> kMigrations = {R"(
  CREATE TABLE campaign (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE targets (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE findings (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE units (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE observations (number INTEGER PRIMARY KEY, target TEXT NOT NULL, record TEXT NOT NULL);
  CREATE INDEX observations_by_target ON observations (target, number);
)",
                                                                 R"(
  CREATE TABLE legs (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE tested (record TEXT NOT NULL);
  CREATE TABLE folded (key TEXT PRIMARY KEY, record TEXT NOT NULL);
)",
                                                                 R"(
  CREATE TABLE failures (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE marks (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  DROP TABLE folded;
)"};

void put(SQLite::Database& database, const char* table, const std::string& key,
         const std::string& record) {
  SQLite::Statement upsert(
      database,
      fmt::format("INSERT INTO {} VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET record = ?2",
                  table));
  SQLite::bind(upsert, key, record);
  upsert.exec();
}

void erase(SQLite::Database& database, const char* table, const std::string& key) {
  SQLite::Statement removal(database, fmt::format("DELETE FROM {} WHERE key = ?", table));
  removal.bind(1, key);
  removal.exec();
}

// Zero for a database that has no tables yet.
int format_version(SQLite::Database& database) {
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version > kFormatVersion) {
    throw InputError(fmt::format("{} has format {}, and this clhunt reads up to {}: upgrade clhunt",
                                 database.getFilename(), version, kFormatVersion));
  }
  return version;
}

// A damaged row is left out, and named if there is a list for that.
void for_each_row(SQLite::Statement query, std::vector<std::string>* damage,
                  const std::function<void(const std::string& record)>& take) {
  while (query.executeStep()) {
    try {
      take(query.getColumn(0).getString());
    } catch (const InputError& error) {
      if (damage == nullptr) continue;
      damage->push_back(fmt::format("the record '{}' in {} is damaged: {}",
                                    query.getColumn(1).getString(), kDatabaseName, error.what()));
    }
  }
}

SQLite::Statement all_of_table(SQLite::Database& database, const char* table) {
  return {database, fmt::format("SELECT record, key FROM {} ORDER BY rowid", table)};
}

template <typename Record>
std::vector<Record> rows_of(SQLite::Statement query, std::vector<std::string>* damage = nullptr) {
  std::vector<Record> records;
  for_each_row(std::move(query), damage, [&](const std::string& text) {
    auto record = parse_record<Record>(text);
    if constexpr (std::is_same_v<Record, Failure>) check_names(record);
    records.push_back(std::move(record));
  });
  return records;
}

template <typename Record>
std::vector<Record> table_of(SQLite::Database& database, const char* table,
                             std::vector<std::string>* damage = nullptr) {
  return rows_of<Record>(all_of_table(database, table), damage);
}

// Earlier formats are read as they stand. After a migration their table holds only damaged rows.
Records records_in(SQLite::Database& database) {
  Records records;
  for (CampaignRecord& only : table_of<CampaignRecord>(database, "campaign", &records.damage))
    records.campaign = std::move(only);
  records.targets = table_of<TargetRecord>(database, "targets", &records.damage);
  if (format_version(database) >= 3) {
    records.failures = table_of<Failure>(database, "failures", &records.damage);
    records.marks = table_of<Mark>(database, "marks", &records.damage);
  }
  for_each_row(all_of_table(database, "findings"), &records.damage, [&](const std::string& text) {
    std::ranges::move(failures_of_old_finding(text, records.campaign),
                      std::back_inserter(records.failures));
  });
  records.findings = Grouping(records.failures).findings(records.marks);
  return records;
}

// All that a campaign of format 1 did counts as one leg, with the settings of its last run.
std::vector<Leg> legs_in(SQLite::Database& database) {
  std::vector<Leg> legs;
  if (format_version(database) >= 2) legs = table_of<Leg>(database, "legs");
  if (!legs.empty()) return legs;
  for (const CampaignRecord& campaign : table_of<CampaignRecord>(database, "campaign"))
    legs.push_back({campaign.stream.empty() ? campaign.id : campaign.stream});
  return legs;
}

History history_in(SQLite::Database& database) {
  History history{legs_in(database)};
  if (history.legs.empty()) history.legs.emplace_back();
  if (format_version(database) < 2) return history;
  history.tested = rows_of<TestedCases>({database, "SELECT record FROM tested"});
  return history;
}

bool has_no_records(SQLite::Database& database) {
  const int version = format_version(database);
  const auto is_empty = [&](const char* table) {
    return database.execAndGet(fmt::format("SELECT count(*) FROM {}", table)).getInt() == 0;
  };
  return version == 0 ||
         (is_empty("campaign") && is_empty("findings") && (version < 3 || is_empty("failures")));
}

// Starting afresh would report no findings, and then write over their cases.
void refuse_findings_without_records(const Path& folder) {
  const size_t count = finding_folders_in(folder).size();
  if (count == 0) return;
  throw InputError(fmt::format(
      "{} is missing or empty, though {} holds {} finding{}; restore it from a copy, or keep "
      "their cases with `clhunt corpus add` and fuzz into another folder",
      (folder / kDatabaseName).string(), (folder / "findings").string(), count,
      count == 1 ? "" : "s"));
}

process::Descriptor lock_folder(const Path& folder) {
  testcase::create_folder(folder);
  process::Descriptor lock(::open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock.is_open())
    throw InputError(fmt::format("cannot write to {}: {}; choose another --out", folder.string(),
                                 std::strerror(errno)));
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(folder.string() +
                     " is in use by another clhunt; stop that one, or choose another --out");
  }
  return lock;
}

Records read_once(const Path& folder, History* history) try {
  const Path file = folder / kDatabaseName;
  const auto refuse = [&] {
    refuse_findings_without_records(folder);
    throw InputError(folder.string() + " holds no campaign; `clhunt fuzz --out DIR` makes one");
  };
  if (!fs::is_regular_file(file)) refuse();
  // Writable where it can be, so that the journal of a killed campaign is rolled back.
  SQLite::Database database(file.string(), SQLite::OPEN_READWRITE, kBusyMilliseconds);
  Records records;
  {
    const SQLite::Transaction one_view(database);
    if (format_version(database) == 0) refuse();
    if (has_no_records(database)) refuse_findings_without_records(folder);
    records = records_in(database);
    if (history != nullptr) *history = history_in(database);
  }
  find_damage(records, folder);
  return records;
} catch (const SQLite::Exception& error) {
  throw InputError(
      fmt::format("cannot read {}: {}", (folder / kDatabaseName).string(), error.what()));
}

}  // namespace

// A running campaign writes a case before its record, and removes it only afterwards.
Records read_records(const Path& folder, History* history) {
  const Records records = read_once(folder, history);
  return records.damage.empty() ? records : read_once(folder, history);
}

void save_marks(const Path& folder, const std::vector<Mark>& marks) try {
  SQLite::Database database((folder / kDatabaseName).string(), SQLite::OPEN_READWRITE,
                            kBusyMilliseconds);
  if (format_version(database) < kFormatVersion) const Store migrated(folder);
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  for (const Mark& mark : marks) put(database, "marks", mark.id, record_text(mark));
  transaction.commit();
} catch (const SQLite::Exception& error) {
  throw InputError(
      fmt::format("cannot write to {}: {}", (folder / kDatabaseName).string(), error.what()));
}

Store::Store(const Path& folder) try
    : folder_(folder),
      lock_(lock_folder(folder)),
      database_(std::make_unique<SQLite::Database>((folder / kDatabaseName).string(),
                                                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                   kBusyMilliseconds)) {
  if (has_no_records(*database_)) refuse_findings_without_records(folder);
  const int version = format_version(*database_);
  if (version < kFormatVersion) atomically([&] { migrate(version); });
} catch (const SQLite::Exception& error) {
  throw InputError(
      fmt::format("cannot open {}: {}", (folder / kDatabaseName).string(), error.what()));
}

Store::~Store() = default;

void Store::migrate(int version) {
  for (int from = version; from < kFormatVersion; ++from) database_->exec(kMigrations.at(from));
  database_->exec(fmt::format("PRAGMA user_version = {}", kFormatVersion));
  for (const Failure& failure : records_in(*database_).failures) {
    save(failure);
    erase(*database_, "findings", failure.id);
  }
}

Records Store::records() const {
  Records records = records_in(*database_);
  find_damage(records, folder_);
  return records;
}

std::vector<Leg> Store::legs() const { return legs_in(*database_); }
std::vector<Mark> Store::marks() const { return table_of<Mark>(*database_, "marks"); }
std::vector<Unit> Store::units() const { return table_of<Unit>(*database_, "units"); }

std::set<uint64_t> Store::tested_on(const std::string& target) const {
  std::set<uint64_t> hashes;
  for (const TestedCases& unit : history_in(*database_).tested) {
    if (unit.target == target) hashes.insert(unit.hashes.begin(), unit.hashes.end());
  }
  return hashes;
}

std::vector<Observation> Store::observations(const std::string& target) const {
  SQLite::Statement query(*database_,
                          "SELECT record FROM observations WHERE target = ? ORDER BY number");
  query.bind(1, target);
  return rows_of<Observation>(std::move(query));
}

void Store::save(const CampaignRecord& campaign) {
  put(*database_, "campaign", "", record_text(campaign));
}
void Store::save(const TargetRecord& target) {
  put(*database_, "targets", target.name, record_text(target));
}
void Store::save(const Failure& failure) {
  put(*database_, "failures", failure.key + ' ' + failure.target, record_text(failure));
}
void Store::save(const Mark& mark) { put(*database_, "marks", mark.id, record_text(mark)); }
void Store::save(const Unit& unit) {
  put(*database_, "units", std::to_string(unit.id), record_text(unit));
}
void Store::remove(const Unit& unit) { erase(*database_, "units", std::to_string(unit.id)); }

void Store::save(const std::vector<Leg>& legs) {
  for (size_t leg = 0; leg < legs.size(); ++leg)
    put(*database_, "legs", std::to_string(leg), record_text(legs[leg]));
}

void Store::append(const TestedCases& tested) {
  SQLite::Statement insert(*database_, "INSERT INTO tested VALUES (?)");
  insert.bind(1, record_text(tested));
  insert.exec();
}

void Store::replace(const Records& records, const History& history) {
  atomically([&] {
    for (const char* table : {"targets", "failures", "legs", "tested"})
      database_->exec(fmt::format("DELETE FROM {}", table));
    save(records.campaign);
    for (const TargetRecord& target : records.targets) save(target);
    for (const Failure& failure : records.failures) save(failure);
    for (const Mark& mark : records.marks) save(mark);
    save(history.legs);
    for (const TestedCases& tested : history.tested) append(tested);
  });
}

void Store::append(const std::string& target, const std::vector<Observation>& observations) {
  SQLite::Statement insert(*database_, "INSERT INTO observations (target, record) VALUES (?, ?)");
  for (const Observation& observation : observations) {
    SQLite::bind(insert, target, record_text(observation));
    insert.exec();
    insert.reset();
  }
  SQLite::Statement trim(*database_, R"(
      DELETE FROM observations WHERE target = ?1 AND number <=
        (SELECT number FROM observations WHERE target = ?1 ORDER BY number DESC LIMIT 1 OFFSET ?2))");
  SQLite::bind(trim, target, static_cast<int>(tuning::kTestsRemembered));
  trim.exec();
}

void Store::atomically(const std::function<void()>& changes) {
  SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
  changes();
  transaction.commit();
}

}  // namespace clhunt::campaign
