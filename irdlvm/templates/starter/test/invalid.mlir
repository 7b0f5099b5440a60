// RUN: %{irdlvm} opt %{dialect} "%s" --split-input-file --verify-diagnostics

// expected-error @below {{f32}}
func.func private @not_integers(!starter.pair<f32>)

// -----

func.func @other_type(%p: !starter.pair<i8>) {
  // expected-error @below {{expected 'i8' but got 'i32'}}
  %first = "starter.first"(%p) : (!starter.pair<i8>) -> i32
  return
}

// -----

func.func @no_order(%p: !starter.pair<i8>) {
  // expected-error @below {{order}}
  %distance = "starter.distance"(%p) : (!starter.pair<i8>) -> i8
  return
}
