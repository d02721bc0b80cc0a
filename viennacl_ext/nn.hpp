#pragma once

// Dropout, DropConnect and a classifier built from them.
#include "viennacl_ext/nn/activation.hpp"
#include "viennacl_ext/nn/classifier.hpp"
#include "viennacl_ext/nn/dropconnect.hpp"
#include "viennacl_ext/nn/dropout.hpp"
#include "viennacl_ext/nn/softmax.hpp"
#include "viennacl_ext/viennacl_ext.hpp"
