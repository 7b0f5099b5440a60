// A dialect that uses a little of everything in ODS.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Demo_Dialect : Dialect {
  let name = "demo";
  let summary = "A little of everything";
  let cppNamespace = "::acme::demo";
  let hasOperationAttrVerify = 1;
}

let cppNamespace = "::acme::demo" in {
  def Demo_Mode : I32EnumAttr<"Mode", "a mode", [
    I32EnumAttrCase<"Slow", 3, "slow">, I32EnumAttrCase<"Flat", 7, "2d">]>;
  def Demo_Access : I32BitEnumAttr<"Access", "rights", [
    I32BitEnumAttrCaseNone<"None">, I32BitEnumAttrCaseBit<"Read", 1>,
    I32BitEnumAttrCaseBit<"Write", 4>]> {
    let genSpecializedAttr = 0;
  }
  def Demo_Handle : TypeInterface<"Handle">;
}

def Demo_AccessAttr : EnumAttr<Demo_Dialect, Demo_Access, "access"> {
  let assemblyFormat = "`<` $value `>`";
}

def Demo_UnitAttr : AttrDef<Demo_Dialect, "Measure", [TypedAttrInterface]> {
  let mnemonic = "measure";
  let parameters = (ins "int64_t":$amount, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $amount `>`";
}

def Demo_BoxType : TypeDef<Demo_Dialect, "Box", [Demo_Handle]> {
  let mnemonic = "box";
  let summary = "A box of values";
  let parameters = (ins "::mlir::Type":$elementType, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $elementType (`,` $count^)? `>`";
}

def Demo_GridType : TypeDef<Demo_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes,
                        OptionalParameter<"::mlir::StringAttr">:$label);
  let assemblyFormat = "`<` `[` $sizes `]` (`,` struct($label)^)? `>`";
}

def Demo_TokenType : TypeDef<Demo_Dialect, "Token"> {
  let mnemonic = "token";
}

def Demo_BlobType : TypeDef<Demo_Dialect, "Blob"> {
  let mnemonic = "blob";
  let parameters = (ins "unsigned":$size);
  let hasCustomAssemblyFormat = 1;
}

def Demo_CheckedType : TypeDef<Demo_Dialect, "Checked"> {
  let mnemonic = "checked";
  let parameters = (ins "int":$size);
  let assemblyFormat = "`<` $size `>`";
  let genVerifyDecl = 1;
}

def Demo_Secret : Type<CPred<"::acme::isSecret($_self)">, "a secret">;

class Demo_Op<string mnemonic, list<Trait> traits = []> : Op<Demo_Dialect, mnemonic, traits>;

def Demo_AddOp : Demo_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "A sum";
  let arguments = (ins SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs);
  let results = (outs SignlessIntegerLike:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Demo_LessOp : Demo_Op<"less", [SameTypeOperands, TypesMatchWith<
    "the result has the shape of the operands", "lhs", "result", "::getI1SameShape($_self)">]> {
  let arguments = (ins FloatLike:$lhs, FloatLike:$rhs);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

def Demo_OpenOp : Demo_Op<"open", [TypesMatchWith<"it gives what is in the box", "box", "value",
    "::llvm::cast<BoxType>($_self).getElementType()">]> {
  let arguments = (ins Arg<Demo_BoxType, "", [MemRead]>:$box, Variadic<Demo_TokenType>:$after);
  let results = (outs AnyType:$value);
  let assemblyFormat = "$box (`after` $after^)? attr-dict `:` type($box)";
}

def Demo_MaskOp : Demo_Op<"mask", [TypesMatchWith<"it has a bit for each lane", "in", "bits",
    "IntegerType::get($_ctxt, ::llvm::cast<VectorType>($_self).getNumElements())">]> {
  let arguments = (ins FixedVectorOfLengthAndType<[4, 8], [F32]>:$in);
  let results = (outs AnyInteger:$bits);
  let assemblyFormat = "$in attr-dict `:` type($in)";
}

def Demo_SetOp : Demo_Op<"set"> {
  let arguments = (ins
    DefaultValuedAttr<Demo_Mode, "Mode::Flat">:$mode,
    DefaultValuedAttr<Demo_AccessAttr, "Access::Read | Access::Write">:$access,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPowerOf2]>>:$alignment,
    OptionalAttr<ConfinedAttr<UI8Attr, [IntPositive]>>:$tries,
    DefaultValuedAttr<DenseI64ArrayAttr, "{1, 2}">:$steps,
    OptionalAttr<TypedArrayAttrBase<TypeAttrOf<AnyFloat>, "floats">>:$types,
    UnitAttr:$now);
  let assemblyFormat = "(`mode` $mode^)? (`now` $now^)? attr-dict";
}

def Demo_PropsOp : Demo_Op<"props"> {
  let arguments = (ins I64Prop:$count, UnitProp:$eager, OptionalProp<I32Prop>:$limit,
                       DefaultValuedProp<NamedEnumProp<Demo_Mode, "mode">, "Mode::Slow">:$mode);
  let assemblyFormat = "$count (`eager` $eager^)? (`limit` $limit^)? ($mode^)? attr-dict";
}

def Demo_GroupsOp : Demo_Op<"groups"> {
  let arguments = (ins VariadicOfVariadic<AnyInteger, "sizes">:$items, DenseI32ArrayAttr:$sizes);
  let assemblyFormat = "$items attr-dict `:` type($items)";
}

def Demo_ZipOp : Demo_Op<"zip", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$keys, Variadic<F32>:$values);
}

def Demo_PassOp : Demo_Op<"pass", [AllTypesMatch<["inputs", "outputs"]>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}

def Demo_JoinOp : Demo_Op<"join", [SameOperandsAndResultElementType]> {
  let arguments = (ins Variadic<AnyTensor>);
  let results = (outs Variadic<AnyTensor>);
}

def Demo_SpreadOp : Demo_Op<"spread", [ResultsBroadcastableShape]> {
  let arguments = (ins AnyTensor:$a, AnyTensor:$b);
  let results = (outs AnyTensor);
}

def Demo_MapOp : Demo_Op<"map", [Elementwise]> {
  let arguments = (ins AnyType:$self);
  let results = (outs AnyType:$out);
}

def Demo_CloseOp : Demo_Op<"close"> {
  let arguments = (ins Arg<Demo_Handle, "", [MemFree]>:$handle);
}

def Demo_ScopeOp : Demo_Op<"scope", [SingleBlockImplicitTerminator<"EndOp">, NoRegionArguments,
                                     RecursiveMemoryEffects]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}

def Demo_EndOp : Demo_Op<"end", [Terminator, ParentOneOf<["ScopeOp", "FuncOp"]>]> {
  let assemblyFormat = "attr-dict";
}

def Demo_FuncOp : Demo_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs);
  let regions = (region MaxSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def Demo_JumpOp : Demo_Op<"jump", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "$targets attr-dict";
}

// Each of these leaves something to C++.

def Demo_VerifiedOp : Demo_Op<"verified"> {
  let hasVerifier = 1;
}

def Demo_OddOp : Demo_Op<"odd", [NativeOpTrait<"IsOdd">]>;

def Demo_CastOp : Demo_Op<"cast", [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyType:$in);
  let results = (outs AnyType:$out);
}

def Demo_GuessOp : Demo_Op<"guess", [InferTypeOpAdaptor]> {
  let arguments = (ins AnyType:$in);
  let results = (outs AnyType:$out);
  let assemblyFormat = "$in attr-dict `:` type($in)";
}

def Demo_HideOp : Demo_Op<"hide"> {
  let arguments = (ins AnyTypeOf<[I32, TensorOf<[Demo_Secret]>]>:$in);
}

def Demo_RelatedOp : Demo_Op<"related", [PredOpTrait<"they are kin", CPred<"areKin($a, $b)">>]> {
  let arguments = (ins AnyType:$a, AnyType:$b);
}

def Demo_FancyOp : Demo_Op<"fancy"> {
  let arguments = (ins I32Attr:$level);
  let assemblyFormat = "custom<Stars>($level) attr-dict";
}
