// From the lines that give arguments to the arguments. Each function throws InputError.
#pragma once

#include "testcase/argument_text.hpp"
#include "testcase/case.hpp"
#include "testcase/data_reader.hpp"

namespace clhunt::testcase {

// What the file holds for `argument`. Without a reader, this is an error.
Elements read_data_file(DataReader* data, const std::string& file, const Argument& argument);

// Adds the line's argument with its file's values, or replaces the one of that name.
void set_argument(KernelRun& test, const ArgumentLine& line, DataReader* data);

// Once all arguments are set, makes this line's argument the view that the line says.
void place_view(KernelRun& test, const ArgumentLine& line);

// Once all views are placed, gives each its values. Those that it has must agree with them.
void fill_views(KernelRun& test);

}  // namespace clhunt::testcase
