// The number of Collatz steps from %start down to 1.
tiny.function @steps(%start: i64) -> i64 {
  %zero = number 0 : i64
  %one = number 1 : i64
  %two = number 2 : i64
  %three = number 3 : i64
  goto ^test(%start, %zero : i64, i64)
^test(%n: i64, %count: i64):
  if %n above %one : i64 then ^step else ^done
^step:
  %more = compute %count plus %one : i64
  %parity = compute %n modulo %two : i64
  if %parity equals %zero : i64 then ^even else ^odd
^even:
  %half = compute %n over %two : i64
  goto ^test(%half, %more : i64, i64)
^odd:
  %triple = compute %n times %three : i64
  %grown = compute %triple plus %one : i64
  goto ^test(%grown, %more : i64, i64)
^done:
  return %count : i64
}

// The steps of all numbers below %limit. Another thread may watch %progress.
tiny.function @total(%limit: i32, %progress: !tiny.cell<of i32>) -> i64 {
  %zero = number 0 : i64
  %total = repeat %i below %limit : i32 with (%sum = %zero) -> i64 {
    write %i to %progress [atomic, volatile] : i32
    %start = widen %i : i32 to i64
    %steps = call @steps(%start) : (i64) -> i64
    %more = compute %sum plus %steps : i64
    next %more : i64
  }
  return %total : i64
}

tiny.function @main() -> (i64, i32) {
  %limit = number 100 : i32
  %progress = new %limit : i32
  %total = call @total(%limit, %progress) : (i32, !tiny.cell<of i32>) -> i64
  %last = read %progress : i32
  return %total, %last : i64, i32
}
