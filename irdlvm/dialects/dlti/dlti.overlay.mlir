irdl.dialect @dlti attributes {
    irdlvm.extends,
    irdlvm.formats = {
      Key = "($key) either(string($key) | as-type($key))",
      DataLayoutEntryAttr = "($key, $value) `<` custom<Key>($key) `,` $value `>`",
      Entries = [
        "($entries) `<` list(either(",
        "  parts<#dlti.dl_entry>($entries, $key, $value)(custom<Key>($key) `=` $value) |",
        "  qualified($entries))) `>`"],
      DataLayoutSpecAttr = "($entries) custom<Entries>($entries)",
      MapAttr = "($entries) custom<Entries>($entries)",
      TargetDeviceSpecAttr = "($entries) custom<Entries>($entries)",
      TargetSystemSpecAttr = "($entries) custom<Entries>($entries)"}} {
}
